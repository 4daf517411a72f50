/* Whether a report is `safe`. */
#include "engine/check.h"
#include "safe/safe.h"

void prove_safe(Check *check)
{
    const Request *request = check->request;
    Report *report = check->report;
    Analysis *analysis = check->analysis;
    Str cwd;
    if (check->matches.count || check->shortfall || check->damaged ||
        !value_known_text(input_process(check).cwd, &cwd))
        return;
    if (request->kind == REQUEST_CODE)
        report->safe = language_is_shell(report->language) && !report->ambiguous &&
                       str_equal(request->code, check->text) &&
                       safe_shell(analysis, cwd, check->text);
    else if (request->kind == REQUEST_ARGV)
        report->safe = safe_command(analysis, cwd, request->argv);
    else if (request->kind == REQUEST_READ || request->kind == REQUEST_LIST)
        report->safe = safe_path(analysis, cwd, request->path, request->kind == REQUEST_READ,
                                 request->recursive);
}
