/* Turning a step of a tool call into a request to the gate. */
#pragma once

#include "engine/engine.h"
#include "extract/tools.h"

/* The request borrows from the step. STEP_UNCHECKED becomes code in a language that we do not
 * analyse, so that it is never allowed in silence. */
static inline Request request_from_step(const Step *step)
{
    static const RequestKind kinds[] = {
        [STEP_UNCHECKED] = REQUEST_CODE, [STEP_CODE] = REQUEST_CODE,
        [STEP_ARGV] = REQUEST_ARGV,      [STEP_READ] = REQUEST_READ,
        [STEP_LIST] = REQUEST_LIST,      [STEP_WRITE] = REQUEST_WRITE,
        [STEP_EDIT] = REQUEST_EDIT,      [STEP_DELETE] = REQUEST_DELETE,
    };
    bool unchecked = step->kind == STEP_UNCHECKED;
    return (Request){
        .kind = kinds[step->kind],
        .code = unchecked ? step->problem : step->code.text,
        .language = unchecked ? LANG_OTHER : step->language,
        .path = step->path.text,
        .old_text = step->old_text,
        .argv = step->argv,
        .cwd = step->cwd,
        .recursive = step->recursive,
        .from_agent = true,
    };
}
