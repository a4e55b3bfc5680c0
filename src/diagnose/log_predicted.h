/* The errors in a log that a rule page quotes, and the states of a ClusterServiceVersion. */
#pragma once

#include "diagnose/log_object.h"

void log_find_predicted(ObjectSearch *search);
