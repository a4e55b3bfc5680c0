/* A second line of defence behind naming remote inputs: on Linux a child cannot open an internet socket, and does not
 * outlive us. Safe between fork and exec. */
#pragma once

void confine_child(const char *program);
