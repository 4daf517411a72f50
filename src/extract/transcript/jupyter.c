/* Jupyter notebooks. A cell is a turn. */
#include "extract/transcript/format.h"

static bool is_notebook(const Json *json)
{
    return json_get(json, "nbformat") && (has_list(json, "cells") || has_list(json, "worksheets"));
}

static Language kernel_language(Transcript *transcript, const Json *notebook)
{
    const Json *name = json_path(notebook, "metadata.kernelspec.language");
    name = name ? name : json_path(notebook, "metadata.language_info.name");
    Language language = language_from_name(json_string(transcript->arena, name));
    if (!name || language == LANG_PYTHON)
        return LANG_IPYTHON;
    return language == LANG_UNKNOWN || language == LANG_MARKDOWN ? LANG_OTHER : language;
}

static void read_cells(Transcript *transcript, const Json *cells, Language language)
{
    FOR_EACH_ITEM (cell, cells) {
        emit_turn(transcript, NULL);
        const Json *source = json_get(cell, json_get(cell, "source") ? "source" : "input");
        if (json_is(json_get(cell, "cell_type"), "code"))
            emit_code(transcript, language, excerpt_of_lines(transcript->arena, source),
                      STR("cell"));
    }
}

static void read_notebook(Transcript *transcript, const Json *notebook)
{
    Language language = kernel_language(transcript, notebook);
    read_cells(transcript, json_get(notebook, "cells"), language);
    FOR_EACH_ITEM (sheet, json_get(notebook, "worksheets")) /* before version 4 */
        read_cells(transcript, json_get(sheet, "cells"), language);
}

const Format format_jupyter = {"jupyter", is_notebook, read_notebook, .keep_shell = true};
