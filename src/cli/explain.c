#include "cli/command.h"

#include "lint/page.h"

int command_explain(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    if (invocation->operands.count != 1)
        return fail("explain takes one rule; `hooklint rules` lists them");
    const Rule *rule = rule_find(invocation->operands.items[0]);
    if (!rule)
        return fail(rule_unknown_message(arena, invocation->operands.items[0]));
    const char *proof = equal(rule->proof, "api-server")
                            ? "It is tested against a real API server."
                            : "It is based on upstream source code, and is not tested against an API server.";
    return write_output(output_path(invocation),
                        str_of(format(arena, "%s\nIts default level is %s. %s\n",
                                      page_as_text(arena, page_markdown(rule)), level_name(rule->level), proof)));
}
