/* What the steps of a model share. */
#pragma once

#include "model/apply/frame.h"

/* One step under way. */
typedef struct {
    ModelFrame *frame;
    Analysis *analysis;
    Arena *arena;
    const Term *term;
    Process process; /* the frame's, with this step's changes */
    Site site;
} StepRun;

/* fields.c */
const Term *field_term(const StepRun *run, Field field);
Values field_values(const StepRun *run, Field field);
/* The same, flattened. */
Values field_items(const StepRun *run, Field field);
/* Any one of the field's values but None; NULL if there are none. */
const Value *field_value(const StepRun *run, Field field);
bool field_holds(const StepRun *run, Field field);
const Value *field_text(const StepRun *run, Field field);
/* Absent, a field reads as empty text. */
const Value *field_texts(const StepRun *run, Field field);
/* With `each`, every alternative is a word of its own. */
StrVec field_words(const StepRun *run, Field field, bool each);
void step_gather(const StepRun *run, Values *list, const Value *value);

/* files.c */
void step_touch_files(StepRun *run, Values paths);
void step_run_git(StepRun *run, Str name);

/* code.c */
void step_prepare_child(StepRun *run);
void step_run_command(StepRun *run, Values subject);
void step_run_code(StepRun *run, const Value *subject, Str name);
void step_invoke(StepRun *run, const Value *callee);
void step_run_tasks(StepRun *run, Str format);
