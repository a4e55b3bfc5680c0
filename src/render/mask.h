/* Writes over a value in a copy of its text. The length, the quotes, the lines and the type stay. */
#pragma once

#include "syntax/node.h"

void mask_value(char *copy, Node scalar);
/* The flag of `--flag=value` stays. */
void mask_argument(char *copy, Node scalar);
/* The mask is still base64, still a variable, and still a PEM block of another type, if the value was. */
void mask_secret_entry(char *copy, Node scalar, bool is_base64, bool is_other_pem);
void mask_comment(char *copy, Range comment);
