/* The output of `hooklint graph`. */
#pragma once

#include "chain/chain.h"

typedef struct {
    bool color;
    bool names_bundles;
    bool lists_all_webhooks; /* instead of counting those of a large set */
} TreeStyle;

void report_graph_tree(Buffer *out, const Chains *chains, TreeStyle style);
void report_graph_mermaid(Buffer *out, const Chains *chains, bool names_bundles);
void report_graph_dot(Buffer *out, const Chains *chains);

/* One chain as the tree shows it, each line after `indent`. */
void put_chain(Buffer *out, const Chain *chain, const char *indent, bool color);
