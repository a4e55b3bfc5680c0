/* What may be quoted from a renderer's error, which can hold any value of its input: only the phrases of
 * schemas/renderer-messages.tsv, and text that a chart's author wrote. */
#pragma once

#include "base/str.h"

typedef struct {
    const char *text;  /* NULL if no phrase is known */
    const char *cause; /* the table's word for it, or "" */
} Quote;

/* The first phrase of the table's section that the message holds. */
Quote message_quote(Arena *arena, const char *section, const char *message);
/* The parts of a message that are written in one of the texts, with "..." for the rest. NULL if there is none. */
const char *message_written_parts(Arena *arena, const char *message, const Str *texts, size_t count);
/* Safe to paste into a shell. */
const char *command_line(Arena *arena, Strings command);
/* Ends a sentence about a message that is not quoted, with the command that prints it. */
const char *message_withheld(Arena *arena, Strings command);
/* The length of the name, path or resource id with which the text starts. */
size_t message_name_length(const char *text);
