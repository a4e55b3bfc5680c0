/* The output of `hooklint why`. */
#pragma once

#include "diagnose/diagnosis.h"

void report_why_text(Buffer *out, Diagnoses diagnoses, bool color);
void report_why_json(Buffer *out, Diagnoses diagnoses);
