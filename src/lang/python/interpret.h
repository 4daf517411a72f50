/* What the files of Python's front end ask of one another. */
#pragma once

#include "eval/eval.h"
#include "syntax/python/python.h"

/* with.c, match.c */

void py_exec_with(Machine *m, Ast *node);
void py_exec_match(Machine *m, Ast *node);

/* import.c, outline.c */

void py_exec_import(Machine *m, Ast *node);
void py_exec_import_from(Machine *m, Ast *node);
void py_open_module(Machine *m, Cell *module, const Value *path);
/* `name` is dotted, and may have holes. */
const Value *py_import(Machine *m, Str name);
StrVec py_module_paths(Machine *m, Str name);
/* What a name with leading dots means in the module of that name and path. */
Str py_absolute_name(Machine *m, Str name, Str importer, Str path);
void py_outline(Machine *m, Skimmed *module, Str text);
/* What `os.system` or `os:system` names. */
const Value *py_locate(Machine *m, Str name);

/* class.c, reflect.c, frameworks.c */

void py_class_defined(Machine *m, Cell *class, const Call *bases);
bool py_init_fields(Machine *m, Cell *instance, const Call *call);
Native py_class_method, py_method;
const Value *py_attribute(Machine *m, const Value *one, Str name);
const Value *py_fixture_for(Machine *m, const Cell *function, const Ast *parameter);
void py_use_result(Machine *m, const Cell *function, const Value *result);

/* format.c, layout.c */

const Value *py_to_text(Machine *m, const Value *one);
const Value *py_operate(Machine *m, const Operation *operation);
const Value *py_eval_field(Machine *m, Ast *node);
/* Cuts and pads texts as `style` says, which follows a field's colon or a `%`. */
const Value *py_pad_braces(Machine *m, const Value *texts, Str style);
const Value *py_pad_percent(Machine *m, const Value *texts, Str style);

extern const NamedNative py_class_natives[], py_format_natives[], py_import_natives[],
    py_layout_natives[], py_mock_natives[], py_option_natives[], py_reflection_natives[],
    py_with_natives[], py_framework_natives[];
