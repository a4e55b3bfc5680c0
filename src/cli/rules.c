#include "cli/command.h"

#include "base/json_writer.h"
#include "lint/page.h"

static void put_json(Buffer *out)
{
    JsonWriter json = {.out = out};
    json_open(&json, NULL, '{');
    json_open(&json, "rules", '[');
    for (const Rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        json_open(&json, NULL, '{');
        json_string(&json, "id", rule->id);
        json_string(&json, "topic", rule->topic);
        json_string(&json, "level", level_name(rule->level));
        json_string(&json, "proof", rule->proof);
        json_string(&json, "summary", rule->summary);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}

int command_rules(const Invocation *invocation)
{
    const char *name = single_format(invocation, "text json");
    if (!name)
        return EXIT_FAILED;
    if (invocation->operands.count)
        return fail("rules takes no arguments; `hooklint explain RULE` shows one");
    Buffer text = buffer_new(invocation->arena);
    if (equal(name, "json"))
        put_json(&text);
    else
        for (const Rule *rule = RULES; rule < RULES + RULE_COUNT; rule++)
            put_format(&text, "%-31s %-8s %s\n", rule->id, level_name(rule->level), rule->summary);
    return write_output(output_path(invocation), buffer_str(&text));
}
