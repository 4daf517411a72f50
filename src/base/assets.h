/* The files of assets/, which the build turns into constants. Each is NUL-terminated. */
#pragma once

#include "base/str.h"

extern const Str asset_help, asset_starter_policy, asset_drill;
extern const Str asset_report_style, asset_report_script;
extern const Str asset_check_tool, asset_run_tool;
