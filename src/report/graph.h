/* The output of `hooklint graph`. */
#pragma once

#include "chain/chain.h"

void report_graph_tree(Buffer *out, const Chains *chains, bool color);
void report_graph_mermaid(Buffer *out, const Chains *chains);
void report_graph_dot(Buffer *out, const Chains *chains);

/* One chain as the tree shows it, each line after `indent`. */
void put_chain(Buffer *out, const Chain *chain, const char *indent, bool color);
