/* The wiring of one bundle, drawn as inline SVG for the HTML report, whose style sheet it uses. */
#pragma once

#include "report/graph_fold.h"

void put_wiring_svg(Buffer *out, const BundleRoutes *bundle);
