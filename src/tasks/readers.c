#include "tasks/readers.h"

TaskReader *task_reader(Str format)
{
    static const struct {
        const char *name;
        TaskReader *reader;
    } formats[] = {
        {"scripts", scripts_run}, {"entry-points", entry_points_run}, {"make", make_run},
        {"just", just_run},       {"taskfile", taskfile_run},         {"tox", tox_run},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (str_is(format, formats[i].name))
            return formats[i].reader;
    return NULL;
}
