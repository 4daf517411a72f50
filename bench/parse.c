/* Only parses, with tree-sitter on the raw text. The file holds blocks, each a letter for its
 * language (b, p or j), the code, and a NUL. */
#include <stdint.h>
#include <tree_sitter/api.h>

#include "os/file.h"

const TSLanguage *tree_sitter_bash(void);
const TSLanguage *tree_sitter_python(void);
const TSLanguage *tree_sitter_javascript(void);

int main(int argc, char **argv)
{
    Arena arena = arena_make(SIZE_MAX, NULL);
    Str blocks;
    if (argc != 2 || file_read(&arena, argv[1], SIZE_MAX, &blocks) != 0)
        return 2;
    TSParser *parsers[3] = {0};
    while (blocks.len) {
        Str block = str_cut(&blocks, '\0'), code = str_skip(block, 1);
        int which = str_at(block, 0) == 'p' ? 1 : str_at(block, 0) == 'j' ? 2 : 0;
        if (!parsers[which]) {
            parsers[which] = ts_parser_new();
            ts_parser_set_language(parsers[which], which == 1   ? tree_sitter_python()
                                                   : which == 2 ? tree_sitter_javascript()
                                                                : tree_sitter_bash());
        }
        ts_tree_delete(ts_parser_parse_string(parsers[which], NULL, code.ptr, (uint32_t)code.len));
    }
    return 0;
}
