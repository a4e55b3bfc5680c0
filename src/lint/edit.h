/* From a rule's new value to the bytes that change, in the quoting, indentation and line ends of the file. */
#pragma once

#include "lint/lint.h"

/* Gives the finding no edits unless every one of the draft's can be made. */
void edits_from_draft(Arena *owner, Rendering *rendering, const Draft *draft, Finding *finding);
