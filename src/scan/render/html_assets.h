/* The report's style sheet and script. */
#pragma once

extern const char html_style[], html_script[];
