/* Reading the nodes that the parser has made. */
#include "syntax/bash/bash.h"

Str sh_plain_text(ShWord word)
{
    const ShPart *part = word.parts;
    return part && !part->next && part->kind == SH_TEXT && !part->quoted ? part->text : (Str){0};
}

Str sh_command_name(const ShNode *node)
{
    return node->arguments.count ? sh_plain_text(node->arguments.items[0].word) : (Str){0};
}

static void each_in_word(Budget *budget, ShWord word, ShVisit *visit, void *context)
{
    for (const ShPart *part = word.parts; part; part = part->next)
        if (part->kind == SH_COMMAND || part->kind == SH_PROCESS_IN || part->kind == SH_PROCESS_OUT)
            sh_each_command(budget, part->body, visit, context);
}

void sh_each_command(Budget *budget, const ShNode *node, ShVisit *visit, void *context)
{
    budget_enter(budget);
    if (node->kind == SH_SIMPLE)
        visit(context, node);
    for (size_t i = 0; i < node->assignments.count; i++)
        each_in_word(budget, node->assignments.items[i].value, visit, context);
    for (size_t i = 0; i < node->arguments.count; i++)
        each_in_word(budget, node->arguments.items[i].word, visit, context);
    for (size_t i = 0; i < node->words.count; i++)
        each_in_word(budget, node->words.items[i], visit, context);
    for (size_t i = 0; i < node->children.count; i++)
        sh_each_command(budget, node->children.items[i], visit, context);
    budget_leave(budget);
}
