/* Users' text stays text: one function for each language that a report is written in. */
#pragma once

#include "base/buffer.h"

/* For a terminal or a CI log: no control characters, line breaks, direction overrides or workflow commands. */
void put_plain(Buffer *out, const char *text);
const char *plain(Arena *arena, const char *text);
/* The same for XML and HTML, in text and in attributes. */
void put_markup(Buffer *out, const char *text);
/* For Markdown, as one code span: the only place where GitHub and GitLab make no link, mention or emoji of text.
 * Long text is cut short. */
void put_code_span(Buffer *out, const char *text);
