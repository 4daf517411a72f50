/* The steps that touch files. */
#include "model/files.h"
#include "model/steps/step.h"
#include "model/work/work.h"

static unsigned file_flags(const StepRun *run)
{
    return (field_holds(run, FIELD_RECURSIVE) ? FILE_RECURSIVE : 0) |
           (field_holds(run, FIELD_APPEND) ? FILE_APPEND : 0) |
           (field_holds(run, FIELD_INTO) ? FILE_INTO : 0) |
           (field_holds(run, FIELD_EXACT) ? FILE_EXACT : 0) |
           (field_holds(run, FIELD_FOLDER) ? FILE_FOLDER : 0) |
           (field_holds(run, FIELD_OPENS) ? FILE_OPEN : 0) |
           (field_holds(run, FIELD_FORCE) ? FILE_FORCE : 0) |
           (field_holds(run, FIELD_SPARE) ? FILE_SPARE : 0) |
           (run->term->op == STEP_WRITE && !field_term(run, FIELD_CONTENTS) ? FILE_AMEND : 0) |
           (run->term->op == STEP_LIST ? FILE_LISTING : 0);
}

static FileOptions file_options(const StepRun *run)
{
    return (FileOptions){file_flags(run),
                         values_flatten(run->arena, field_values(run, FIELD_EXCEPT)),
                         field_value(run, FIELD_LIKE)};
}

static const Value *written_contents(const StepRun *run)
{
    const Value *contents = field_text(run, FIELD_CONTENTS);
    contents = contents ? contents : value_from(run->arena, frame_unknown(run->frame), run->site);
    Values kinds = field_values(run, FIELD_TAINT);
    for (size_t i = 0; i < kinds.count; i++) {
        Taint taint = {taint_from_name(value_summary(run->arena, kinds.items[i])),
                       run->frame->gathered.host};
        contents = value_tainted(run->arena, contents, taint);
    }
    return contents;
}

void step_touch_files(StepRun *run, Values paths)
{
    Step step = (Step)run->term->op;
    FileOptions options = file_options(run);
    unsigned flags = options.flags;
    const Value *contents = step == STEP_WRITE ? written_contents(run) : NULL;
    for (size_t i = 0; i < paths.count; i++) {
        const Value *path = paths.items[i];
        if (frame_is_stream(run->frame, path))
            continue;
        if (step == STEP_WRITE)
            files_write(run->analysis, &run->process, run->site, path, contents, flags);
        else if (step == STEP_DELETE)
            files_prune(run->analysis, &run->process, run->site, path, options);
        else if (step == STEP_PROBE)
            files_note(run->analysis, &run->process, path, NOTE_PROBE);
        else if (step == STEP_CHMOD)
            files_chmod(run->analysis, &run->process, run->site, path, flags);
        else
            step_gather(run, NULL,
                        files_read(run->analysis, &run->process, run->site, path, flags));
    }
}

void step_transfer_files(StepRun *run, Values sources)
{
    Step step = (Step)run->term->op;
    const Value *to = field_value(run, FIELD_TO);
    FileOptions options = file_options(run);
    options.flags |= sources.count > 1 ? FILE_INTO : 0;
    for (size_t i = 0; to && i < sources.count; i++)
        (step == STEP_COPY ? files_copy
         : step == STEP_MOVE
             ? files_move
             : files_link)(run->analysis, &run->process, run->site, sources.items[i], to, options);
}

void step_pack_files(StepRun *run, Values sources)
{
    const Value *to = field_value(run, FIELD_TO);
    FileOptions options = file_options(run);
    for (size_t i = 0; i < sources.count; i++)
        step_gather(
            run, &run->frame->output,
            files_pack(run->analysis, &run->process, run->site, sources.items[i], to, options));
}

void step_run_git(StepRun *run, Str name)
{
    Arena *arena = run->arena;
    GitOperation operation = {name,
                              values_flatten(arena, field_values(run, FIELD_PATHS)),
                              values_flatten(arena, field_values(run, FIELD_EXCEPT)),
                              .revision = field_value(run, FIELD_REVISION),
                              .target = field_value(run, FIELD_TARGET),
                              .blind = field_holds(run, FIELD_BLIND)};
    FOR_ALTS (kind, field_texts(run, FIELD_FILES))
        PUSH(arena, &operation.files, kind->text);
    work_git(run->analysis, &run->process, run->site, &operation);
}
