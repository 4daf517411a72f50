/* What the parts of the PowerShell front end call in each other.
 *
 * Models are calls: a cmdlet is `ps.NAME`, and a .NET member `net.TYPE.NAME`, all in lower case. */
#pragma once

#include "eval/eval.h"
#include "syntax/powershell/powershell.h"

/* == output.c: pipelines == */

/* What the value sends down a pipeline: an array's items, nothing for null, or else itself. */
Items ps_items(Machine *m, const Value *value);
void ps_emit(Machine *m, const Value *value);
/* Runs `body`, and gives its output: null, one item or an array, unless `is_array`. */
const Value *ps_capture(Machine *m, Arm *body, void *context, bool is_array);
/* For PS_OPEN and PS_COLLECTED. */
void ps_open_output(Machine *m);
const Value *ps_collected(Machine *m);
/* Runs `body` with each item in `$_`. */
void ps_for_each(Machine *m, const Value *items, Arm *body, void *context);
/* Runs a script block in the caller's scope; its output goes where the caller's does. */
void ps_run_inline(Machine *m, const Value *block);
/* The items' texts, with the separator between them. */
const Value *ps_joined(Machine *m, const Value *value, Str separator);
/* The same, each with a line end. */
const Value *ps_lines(Machine *m, const Value *value);

/* == binding.c: arguments == */

/* A command's words are values, among which `-Name` is one of these. `value` may be NULL. */
const Value *ps_option(Machine *m, Str written, const Value *value);
Values ps_eval_words(Machine *m, const Ast *command);
/* Words that came as text, from another program. */
Values ps_words_of_texts(Machine *m, Values texts);
/* Each word as a program gets it. */
Values ps_program_words(Machine *m, Values words);
/* The call passes every declared parameter by name, and the other words by position. */
Call ps_bind_function(Machine *m, const Ast *parameters, Values words);
/* By a model's `params`. `*is_foreign` is set if an option is none of them. */
Call ps_bind_cmdlet(Machine *m, Str params, Values words, bool *is_foreign);

/* == command.c == */

typedef struct {
    Values words;
    const Value *input; /* NULL if nothing is piped in */
    bool is_dotted;     /* it runs in the caller's scope */
} PsInvocation;

/* Runs a name, a script block or a script's path, and gives its output. */
const Value *ps_invoke(Machine *m, const Value *callee, const PsInvocation *invocation);
const Value *ps_eval_command(Machine *m, Ast *node);
const Value *ps_eval_redirect(Machine *m, Ast *node);
void ps_bind_script(Machine *m, const Ast *parameters);
/* Whether it is a script block that was made from text. */
bool ps_is_code(Machine *m, const Value *one);
/* Text that is run as code, as by Invoke-Expression. */
const Value *ps_run_code(Machine *m, const Value *code, const PsInvocation *invocation);

/* == operators.c == */

const Value *ps_eval_operator(Machine *m, Ast *node);
const Value *ps_cast(Machine *m, Str type, const Value *value);
const Value *ps_format(Machine *m, const Value *format, const Value *items);

/* == members.c == */

const Value *ps_type_named(Machine *m, Str name);
const Value *ps_eval_index(Machine *m, Ast *node);
const Value *ps_eval_member(Machine *m, Ast *node);
const Value *ps_eval_drive(Machine *m, Ast *node);
const Value *ps_attribute(Machine *m, const Value *one, Str name);
const Value *ps_method(Machine *m, const Call *call);
const Value *ps_to_text(Machine *m, const Value *one);

/* == cmdlets.c == */

extern const NamedNative ps_natives[];
