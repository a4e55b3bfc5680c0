#include "kube/selector.h"

#include "kube/names.h"

static Answer value_matches(const char *wanted, Node label, bool labels_complete)
{
    if (label.kind == NODE_ABSENT)
        return labels_complete ? NO : MAYBE;
    if (equal(wanted, node_text(label)))
        return YES;
    return is_variable(wanted) || is_variable(node_text(label)) ? MAYBE : NO;
}

static Answer all_labels_match(Node wanted, Node labels, bool labels_complete)
{
    Answer answer = YES;
    for_each_entry (entry, wanted) {
        Answer one = value_matches(node_text(entry), node_get(labels, entry.key), labels_complete);
        if (one == NO)
            return NO;
        answer = MIN(answer, one);
    }
    return answer;
}

Answer labels_match(Node wanted, Node labels)
{
    return all_labels_match(wanted, labels, true);
}

static Answer expression_matches(Node expression, Node labels, bool labels_complete)
{
    const char *operation = text_at(expression, "operator");
    Node label = node_get(labels, text_at(expression, "key"));
    Answer answer = NO;
    if (is_one_of(operation, "Exists DoesNotExist")) {
        answer = label.kind != NODE_ABSENT ? YES : labels_complete ? NO : MAYBE;
    } else if (is_one_of(operation, "In NotIn")) {
        for_each_item (value, node_get(expression, "values")) {
            Answer one = value_matches(node_text(value), label, labels_complete);
            answer = MAX(answer, one);
        }
    } else {
        return MAYBE;
    }
    return is_one_of(operation, "NotIn DoesNotExist") ? (Answer)(YES - answer) : answer;
}

Answer selector_matches(Node selector, Node labels, bool labels_complete)
{
    Answer answer = all_labels_match(node_get(selector, "matchLabels"), labels, labels_complete);
    for_each_item (expression, node_get(selector, "matchExpressions")) {
        Answer one = expression_matches(expression, labels, labels_complete);
        answer = MIN(answer, one);
    }
    return answer;
}

const char *labels_text(Arena *arena, Node labels)
{
    Strings pairs = {0};
    for_each_entry (entry, labels)
        vec_push(arena, pairs, format(arena, "%s=%s", entry.key, node_text(entry)));
    return join(arena, pairs, ", ");
}
