/* The output of `hooklint why`. */
#pragma once

#include "diagnose/diagnosis.h"

/* `is_dump`: all objects that were checked come from a cluster dump. */
void report_why_text(Buffer *out, Diagnoses diagnoses, bool is_dump, bool color);
void report_why_json(Buffer *out, Diagnoses diagnoses);
