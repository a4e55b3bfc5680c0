#include "diagnose/prediction.h"

#include "base/platform.h"

Predictions predictions_load(Arena *arena)
{
    Predictions predictions = {NEW_ARRAY(arena, ErrorPatterns, RULE_COUNT)};
    for (size_t i = 0; i < RULE_COUNT; i++) {
        ErrorPatterns written = page_error_patterns(arena, &RULES[i]);
        for_each (const ErrorPattern, pattern, written) {
            if (!pattern_start(pattern->pattern).length)
                continue;
            vec_push(arena, predictions.by_rule[i], *pattern);
            /* The kubelet puts a space before a colon, and people who copy by hand do not. */
            if (contains(pattern->pattern, " : "))
                vec_push(arena, predictions.by_rule[i],
                         (ErrorPattern){pattern->failure, replace_all(arena, pattern->pattern, " : ", ": ")});
        }
    }
    return predictions;
}

Str pattern_start(const char *pattern)
{
    pattern += *pattern == '*';
    return (Str){pattern, strcspn(pattern, "*")};
}

bool pattern_match(const char *pattern, Str text, PatternMatch *match)
{
    Str part = pattern_start(pattern);
    if (text.length < part.length || memcmp(text.data, part.data, part.length) != 0)
        return false;
    const char *at = text.data + part.length, *end = text.data + text.length;
    match->capture_count = 0;
    while (part.data[part.length]) {
        part.data += part.length + 1;
        part.length = strcspn(part.data, "*");
        const char *next = *part.data ? find_bytes(at, (size_t)(end - at), part.data, part.length) : end;
        if (!next || match->capture_count == MOST_CAPTURES)
            return false;
        match->captures[match->capture_count++] = (Str){at, (size_t)(next - at)};
        at = next + part.length;
    }
    match->text = (Str){text.data, (size_t)(at - text.data)};
    return true;
}

static bool occurs(const char *pattern, Str text)
{
    Str start = pattern_start(pattern);
    const char *at = find_bytes(text.data, text.length, start.data, start.length);
    PatternMatch match;
    return at && pattern_match(pattern, str_slice(text, (size_t)(at - text.data), text.length), &match);
}

Rules predictions_rules_for(Arena *arena, const Predictions *predictions, const char *text)
{
    Rules rules = {0};
    Str whole = str_of(text);
    for (size_t i = 0; i < RULE_COUNT; i++) {
        bool is_quoted = false;
        for_each (const ErrorPattern, pattern, predictions->by_rule[i])
            is_quoted = is_quoted || occurs(pattern->pattern, whole);
        if (is_quoted)
            vec_push(arena, rules, &RULES[i]);
    }
    return rules;
}
