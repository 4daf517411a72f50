/* How zsh's variables differ: arrays count from 1, and some names are tied to the shell itself. */
#include "lang/bash/variables/variables.h"

static const Value *from_zero(Shell *shell, const Value *one, Str text, const void *context)
{
    (void)context;
    int64_t index;
    if (!str_to_int(text, &index) || index < 0)
        return one;
    return shell_unsure(shell, shell_integer(shell, index ? index - 1 : LIMIT_ITEMS),
                        one->taint.kinds);
}

const Value *zsh_subscript(Shell *shell, Reference reference)
{
    const Value *subscript = reference.subscript;
    if (!is_zsh(shell) || !subscript || subscript_is_all(subscript) ||
        value_may_be(variable_get(shell, reference.name), ALT_DICT))
        return subscript;
    return shell_map(shell, arithmetic_evaluate(shell, reference.site, subscript), from_zero, NULL);
}

static void export_search_path(Shell *shell, const Assignment *assignment)
{
    const Value *lists = array_of(shell, assignment->value), *text = NULL;
    FOR_ALTS (list, lists)
        text = shell_join(shell, text,
                          values_text(shell->arena, array_words(shell, list->items), STR(":")));
    const Value *both[] = {variable_get(shell, STR("PATH")), text};
    variable_write(shell, assignment->target.site, STR("PATH"),
                   assignment->append ? value_join_texts(shell->arena, both, 2, STR(":")) : text);
}

Assignment zsh_assignment(Shell *shell, Assignment assignment)
{
    Reference target = assignment.target;
    if (!is_zsh(shell))
        return assignment;
    const Value *old = table_get(shell->state.variables, target.name);
    bool is_list = old && value_may_be(old, ALT_LIST), is_dict = old && value_may_be(old, ALT_DICT);
    if (str_among(target.name, "argv functions aliases galiases saliases commands options "
                               "nameddirs NULLCMD READNULLCMD"))
        shell_unfollowed(shell, target.site, "special parameters");
    else if (!is_dict && target.subscript
                 ? assignment.is_array || value_has_mark(target.subscript, ',') ||
                       (old && !is_list && some_text(old, text_is_known))
                 : !is_dict && value_may_be(assignment.value, ALT_DICT))
        shell_unfollowed(shell, target.site, "assignments to a range or a position");
    else if (str_is(target.name, "path") && !target.subscript)
        export_search_path(shell, &assignment);

    assignment.target.subscript = zsh_subscript(shell, target);
    if (is_list && !target.subscript && !assignment.is_array && assignment.append) {
        assignment.value = value_list(shell->arena, &assignment.value, 1, NULL);
        assignment.is_array = true;
    } else if (is_list && !target.subscript && !assignment.is_array) {
        variable_refine(shell, target.name, NULL);
    }
    return assignment;
}
