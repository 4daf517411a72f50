/* The files of assets/, which the build turns into constants. Each is NUL-terminated. */
#pragma once

#include "base/str.h"

extern const Str asset_starter_policy, asset_drill;
extern const Str asset_report_style, asset_report_script;
extern const Str asset_check_tool, asset_run_tool;

/* Its name is a command's, such as "stile log show", or a part's, such as "@policy". */
typedef struct {
    Str name, text;
} HelpPage;

/* Ends with one that has no name. */
extern const HelpPage asset_help[];
