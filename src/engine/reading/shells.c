/* An agent's tool may start another shell than the one that it names, depending on the platform. */
#include "engine/reading/reading.h"

/* The gap that one shell makes of the other's `${name^^}` or `${!name}`, which it would refuse. */
static bool is_foreign_operator(const Effect *effect)
{
    Str text = site_text(effect->site);
    return effect->kind == EFFECT_GAP && str_is(effect->name, "language") &&
           str_take(&text, STR("${")) && (is_word(str_at(text, 0)) || str_at(text, 0) == '!');
}

/* An agent's "bash" tool starts the user's shell, which on a Mac is usually zsh. The reading aside
 * lacks the variables of a shell that persists, so there it counts only for what it knows. */
static void interpret_in_both_shells(Check *check, const Block *block)
{
    Block zsh = *block;
    zsh.language = LANG_ZSH;
    bool is_zsh_only = !reading_is_valid(check, block->language, block->code) &&
                       reading_is_valid(check, LANG_ZSH, block->code);
    const Kernel *kept = reading_kernel(check, block);
    Kernel spare = {0};
    if (kept && kept->started)
        spare = (Kernel){.process = kept->process, .started = true};
    Effects *effects = &check->analysis->effects;
    size_t count = effects->count, first = count;
    reading_aside(check, is_zsh_only ? block : &zsh, spare.started ? &spare : NULL, KEEP_DEFINITE);
    for (size_t i = first; i < effects->count; i++)
        if (!is_foreign_operator(effects->items[i]) &&
            !(spare.started && text_has(effects->items[i]->path, HOLE_ENVIRONMENT)))
            effects->items[count++] = effects->items[i];
    effects->count = count;
    reading_main(check, is_zsh_only ? &zsh : block);
}

/* On Windows, an agent's shell tool may start Git Bash, PowerShell or cmd, and does not say which.
 */
static void interpret_in_windows_shells(Check *check, const Block *block)
{
    WindowsSigns signs = windows_signs(check, block->code);
    Block powershell = *block, cmd = *block;
    powershell.language = LANG_POWERSHELL;
    cmd.language = LANG_CMD;
    bool may_be_powershell = (signs.powershell || (signs.hints && !signs.cmd)) &&
                             reading_is_valid(check, LANG_POWERSHELL, block->code);
    bool is_powershell =
        may_be_powershell &&
        (signs.powershell || !reading_is_valid(check, block->language, block->code));
    Effects *effects = &check->analysis->effects;
    size_t count = effects->count, first = count;
    if (signs.cmd)
        reading_aside(check, &cmd, NULL, KEEP_DEFINITE);
    if (may_be_powershell)
        reading_aside(check, is_powershell ? block : &powershell, NULL, KEEP_DEFINITE);
    reading_main(check, is_powershell ? &powershell : block);
    /* To Git Bash the switch in `rmdir /s` is a drive, which that cannot remove. */
    for (size_t i = first; i < effects->count; i++) {
        const Effect *effect = effects->items[i];
        if (!signs.cmd || effect->kind != EFFECT_DELETE || effect->recursive || !effect->path.len ||
            !str_equal(path_drive(effect->path), effect->path))
            effects->items[count++] = effect;
    }
    effects->count = count;
}

void shells_interpret(Check *check, const Block *block)
{
    Platform platform = check->analysis->place.platform;
    bool is_open = check->request->from_agent && language_is_shell(block->language) &&
                   !block->in_cell && !block->filename.len;
    if (is_open && platform == PLATFORM_MACOS && block->language != LANG_ZSH &&
        !str_starts(block->code, STR("#!")))
        interpret_in_both_shells(check, block);
    else if (is_open && platform == PLATFORM_WINDOWS)
        interpret_in_windows_shells(check, block);
    else
        reading_main(check, block);
}
