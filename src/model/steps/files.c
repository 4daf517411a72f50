/* The steps that touch files. */
#include "model/files.h"
#include "model/steps/step.h"
#include "model/work/work.h"

static FileOptions file_options(const StepRun *run)
{
    static const unsigned flag_of[FIELD_COUNT] = {
        [FIELD_RECURSIVE] = FILE_RECURSIVE, [FIELD_APPEND] = FILE_APPEND, [FIELD_INTO] = FILE_INTO,
        [FIELD_EXACT] = FILE_EXACT,         [FIELD_FOLDER] = FILE_FOLDER, [FIELD_OPENS] = FILE_OPEN,
        [FIELD_FORCE] = FILE_FORCE,         [FIELD_SPARE] = FILE_SPARE};
    unsigned flags = run->term->op == STEP_LIST ? FILE_LISTING
                     : run->term->op == STEP_WRITE && !field_term(run, FIELD_CONTENTS) ? FILE_AMEND
                                                                                       : 0;
    for (size_t i = 1; i < run->term->count; i++) {
        Field field = run->term->children[i].op;
        flags |= flag_of[field] && field_holds(run, field) ? flag_of[field] : 0;
    }
    return (FileOptions){flags, field_items(run, FIELD_EXCEPT), field_value(run, FIELD_LIKE)};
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
    Analysis *analysis = run->analysis;
    const Process *process = &run->process;
    Site site = run->site;
    const Value *to = field_value(run, FIELD_TO);
    FileOptions options = file_options(run);
    options.flags |= to && paths.count > 1 ? FILE_INTO : 0;
    const Value *contents = step == STEP_WRITE ? written_contents(run) : NULL;
    for (size_t i = 0; i < paths.count; i++) {
        const Value *path = paths.items[i];
        if (step == STEP_PACK)
            step_gather(run, &run->frame->output,
                        files_pack(analysis, process, site, path, to, options));
        else if (step >= STEP_COPY ? !to : frame_is_stream(run->frame, path))
            continue;
        else if (step >= STEP_COPY)
            (step == STEP_COPY   ? files_copy
             : step == STEP_MOVE ? files_move
                                 : files_link)(analysis, process, site, path, to, options);
        else if (step == STEP_WRITE)
            files_write(analysis, process, site, path, contents, options.flags);
        else if (step == STEP_DELETE)
            files_delete(analysis, process, site, path, options);
        else if (step == STEP_PROBE)
            files_note(analysis, process, path, NOTE_PROBE);
        else if (step == STEP_CHMOD)
            files_chmod(analysis, process, site, path, options.flags);
        else
            step_gather(run, NULL, files_read(analysis, process, site, path, options.flags));
    }
}

void step_run_git(StepRun *run, Str name)
{
    Arena *arena = run->arena;
    GitOperation operation = {name,
                              field_items(run, FIELD_PATHS),
                              field_items(run, FIELD_EXCEPT),
                              .revision = field_value(run, FIELD_REVISION),
                              .target = field_value(run, FIELD_TARGET),
                              .blind = field_holds(run, FIELD_BLIND)};
    FOR_ALTS (kind, field_texts(run, FIELD_FILES))
        PUSH(arena, &operation.files, kind->text);
    work_git(run->analysis, &run->process, run->site, &operation);
}
