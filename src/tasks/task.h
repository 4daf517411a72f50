/* What the readers of task files share. A reader works out which commands a runner would start, and
 * hands each to its host. Text may have holes, for what cannot be worked out. */
#pragma once

#include "base/budget.h"
#include "value/path.h"
#include "value/table.h"

#define TASK_UNKNOWN text_of_mark(HOLE_OUTPUT)

typedef struct {
    Str path, text;
} TaskFile;

/* A stretch of a task file, and the task that led there. */
typedef struct TaskPlace {
    const TaskFile *file;
    Span span;
    const struct TaskPlace *caller;
} TaskPlace;

typedef struct {
    TaskPlace place;
    Language language;
    Str code, folder;
    StrVec environment; /* each NAME=VALUE */
    StrVec args;
    bool captured; /* the runner uses its output, and does not print it */
} TaskCommand;

/* Paths are canonical. */
typedef struct TaskHost {
    Arena *arena;
    Budget *budget;
    Str cwd, home;
    const TaskFile *(*read)(struct TaskHost *host, Str path); /* NULL if it cannot be seen */
    bool (*exists)(struct TaskHost *host, Str path);
    StrVec (*list)(struct TaskHost *host, Str folder);
    /* False if nothing is known of the variable. */
    bool (*variable)(struct TaskHost *host, Str name, Str *text);
    Str (*run)(struct TaskHost *host, const TaskCommand *command); /* gives its output */
} TaskHost;

/* The fields of a model's `tasks` step; docs/models.md describes them. */
typedef struct {
    StrVec files, texts, goals, args, variables, defaults, tables, hooks, packages;
    bool dry;
} TaskRequest;

/* Returns whether it found a task to run. */
typedef bool TaskReader(TaskHost *host, const TaskRequest *request);

/* The first of the names that is in the folder; the same, or else in the nearest folder above. */
const TaskFile *task_file_in(TaskHost *host, Str folder, StrVec names);
const TaskFile *task_file_above(TaskHost *host, Str folder, StrVec names);
/* The paths that a pattern with `*` and `?` names; a pattern without them names itself. */
StrVec task_glob(TaskHost *host, Str folder, Str pattern);
/* `part` lies within the file's text. */
TaskPlace task_place(const TaskFile *file, Str part, const TaskPlace *caller);
/* Runs shell code, and gives its output as a substitution would. */
Str task_capture(TaskHost *host, TaskPlace place, Str folder, Str code);
/* The variable, or else `otherwise`. */
Str task_variable(TaskHost *host, Str name, Str otherwise);
Str task_setting(Arena *arena, Str name, Str text);
/* The words, quoted for a shell, each after a space. */
Str task_quoted(Arena *arena, StrVec words);

/* A Table of a reader's own records. */
void *task_get(const Table *table, Str name);
void task_put(Arena *arena, const Table **table, Str name, void *record);
