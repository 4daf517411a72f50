/* Signs that text was written for one of Windows's shells, whatever it was said to be. */
#include "engine/reading/reading.h"
#include "policy/tables.h"

/* `Verb-Noun`, where the cmdlet or its verb has a model. Only the first may be in lower case, since
 * programs such as `get-pip` look the same. */
static bool is_cmdlet(Check *check, Str word)
{
    const Policy *policy = check->session->policy;
    size_t dash = str_find_byte(word, '-');
    if (dash == NOT_FOUND || dash == 0)
        return false;
    Str name = str_concat(check->arena, STR("ps."), str_lower(check->arena, word));
    Str family = str_concat(check->arena, str_slice(name, 0, dash + 3), STR("-*"));
    return policy_named_model(policy, MODEL_CALL, name) ||
           policy_named_model(policy, MODEL_ALIAS, name) ||
           (word.ptr[0] != to_lower(word.ptr[0]) && policy_named_model(policy, MODEL_CALL, family));
}

/* Takes a word that is not in quotes, and says whether a command could start with it. */
static Str take_bare_word(Str *rest, bool *is_first)
{
    for (; rest->len; *rest = str_skip(*rest, 1)) {
        char c = rest->ptr[0];
        if (c == '"' || c == '\'' || c == '#') {
            *rest = str_skip(*rest, 1);
            *rest = str_skip(*rest, str_find_byte(*rest, c == '#' ? '\n' : c));
            *is_first = c == '#';
        } else if (strchr("\n;|&({=", c)) {
            *is_first = true;
        } else if (!is_space(c) && c != ')' && c != '}') {
            break;
        }
    }
    return str_take_until(rest, " \t\r\n;|&(){}=\"'");
}

WindowsSigns windows_signs(Check *check, Str text)
{
    WindowsSigns signs = {0};
    bool is_first = true, in_builtin = false;
    for (Str word; (word = take_bare_word(&text, &is_first)).len; is_first = false) {
        signs.powershell |= (is_first && is_cmdlet(check, word)) ||
                            str_equal_nocase(str_slice(word, 0, 5), STR("$env:"));
        signs.hints |= str_starts(word, STR(".\\")) || str_starts(word, STR("..\\")) ||
                       str_starts(word, STR("~\\")) || str_starts(str_skip(word, 1), STR(":\\"));
        in_builtin = is_first ? str_among(word, "rd rmdir del erase move copy") : in_builtin;
        signs.cmd |=
            in_builtin && word.len == 2 && word.ptr[0] == '/' && strchr("sSqQfFyY", word.ptr[1]);
        signs.hints |= is_first && str_among(word, "iex iwr irm ri gci");
    }
    return signs;
}
