#include "safe/paths.h"

enum { MOST_FOLDERS = 8 };

bool proof_lists(const Proof *proof, const char *list, Str text)
{
    return policy_list_has(proof->analysis->policy, proof->arena, str_of(list), text);
}

static bool lists_path(const Proof *proof, const char *list, Str path)
{
    const Analysis *analysis = proof->analysis;
    return policy_list_has_path(analysis->policy, proof->arena, str_of(list), path,
                                &analysis->place);
}

static DiskKind kind_of(const Proof *proof, Str folder, const char *name)
{
    return disk_status(proof->analysis->disk, path_resolve(proof->arena, folder, str_of(name)))
        .kind;
}

static bool is_secret(const Proof *proof, Str path)
{
    const Value *written = table_get(proof->analysis->files, path);
    return lists_path(proof, "secret-files", path) || (written && written->taint.kinds);
}

static bool is_searched_secret(void *context, Str path, unsigned state, bool is_folder)
{
    (void)state;
    const Proof *proof = context;
    bool is_read = proof->only.count == 0;
    for (size_t i = 0; i < proof->only.count; i++)
        is_read |= text_matches(path_name(path), proof->only.items[i]);
    return is_folder || (is_read && is_secret(proof, path));
}

static bool holds_no_secret(Proof *proof, Str path, PathUse use)
{
    unsigned wanted = STATE_CLEAN | STATE_EDITED | STATE_STAGED;
    wanted |= use >= USE_VISIBLE ? STATE_UNTRACKED | STATE_UNVERSIONED : 0;
    wanted |= use == USE_TREE ? STATE_IGNORED : 0;
    DiskFiles found = {0};
    DiskSurvey survey = {path, wanted, .nested = true, .wants = is_searched_secret,
                         .context = proof};
    return disk_survey(proof->analysis->disk, &survey, &found) == LOOK_DONE && found.count == 0;
}

static bool is_usable(Proof *proof, Str path, PathUse use)
{
    Disk *disk = proof->analysis->disk;
    bool is_inside = path_within(path, proof->analysis->place.workspace);
    DiskKind kind = disk_status(disk, path).kind;
    if (str_is(path, "/dev/null"))
        return true;
    if (use == USE_WRITE)
        return !is_inside && lists_path(proof, "temporary-folders", path) &&
               (!disk || kind == DISK_MISSING || kind == DISK_FILE);
    if (!is_inside || use == USE_NAME)
        return is_inside;
    if (!disk && use >= USE_VISIBLE)
        return false; /* any folder may hold a dotenv file */
    if (is_secret(proof, path) || kind == DISK_SPECIAL || (disk && kind == DISK_UNKNOWN))
        return false;
    return kind != DISK_FOLDER || (use != USE_FILE && holds_no_secret(proof, path, use));
}

static bool walk(Proof *proof, Str path, Str rest, bool is_glob, PathUse use);

static bool walk_matches(Proof *proof, Str folder, Str pattern, Str rest, PathUse use)
{
    Analysis *analysis = proof->analysis;
    /* `.*` can be `..`, and `**` any depth. */
    if (use == USE_WRITE || pattern.ptr[0] == '.' || str_contains(pattern, STR("**")) ||
        !path_within(folder, analysis->place.workspace))
        return false;
    DiskEntries entries = {0};
    if (!analysis->disk)
        return (use == USE_NAME ||
                proof_lists(proof, "source-files", rest.len ? path_name(rest) : pattern)) &&
               walk(proof, path_join(proof->arena, folder, pattern), rest, true, use);
    if (disk_list(analysis->disk, folder, &entries) != LOOK_DONE)
        return disk_status(analysis->disk, folder).kind == DISK_MISSING;
    for (size_t i = 0; i < entries.count; i++) {
        Str name = entries.items[i].name;
        if (name.ptr[0] == '.' || !text_matches(name, pattern) ||
            (rest.len && entries.items[i].kind == DISK_FILE))
            continue;
        if (name.ptr[0] == '-' || entries.items[i].kind == DISK_LINK ||
            !walk(proof, path_join(proof->arena, folder, name), rest, true, use))
            return false;
    }
    return true;
}

/* One name at a time, since `..` after a link does not lead back. No link is followed. */
static bool walk(Proof *proof, Str path, Str rest, bool is_glob, PathUse use)
{
    Analysis *analysis = proof->analysis;
    while (rest.len) {
        budget_spend(analysis->budget, 16);
        Str name = str_cut(&rest, '/');
        if (is_glob && !text_is_known(text_from_pattern(proof->arena, name)))
            return walk_matches(proof, path, name, rest, use);
        path = name.len ? path_resolve(proof->arena, path, name) : path;
        if (!path_within(analysis->place.workspace, path) && !str_is(path, "/tmp") &&
            disk_status(analysis->disk, path).kind == DISK_LINK)
            return false;
    }
    return is_usable(proof, path, use);
}

bool proof_path(Proof *proof, SafeWord word, PathUse use)
{
    /* A file's name could pass for an option. The disk shows whether one does. */
    if (word.is_glob && !proof->analysis->disk && strchr("*?[", word.text.ptr[0]) &&
        !proof_lists(proof, "harmless-with-any-option", proof->program))
        return false;
    for (size_t i = 0; i < proof->folders.count; i++) {
        Str whole = path_join(proof->arena, proof->folders.items[i], word.text);
        if (!walk(proof, STR("/"), whole, word.is_glob, use))
            return false;
    }
    return proof->analysis->links == NULL;
}

bool proof_enter(Proof *proof, SafeWord word)
{
    if (word.is_glob || str_at(word.text, 0) == '-' || !proof_path(proof, word, USE_NAME))
        return false;
    /* It may fail, so the directories before it stay possible. */
    for (size_t i = 0, before = proof->folders.count; i < before; i++) {
        Str folder = path_resolve(proof->arena, proof->folders.items[i], word.text);
        if (!strs_have(proof->folders, folder))
            PUSH(proof->arena, &proof->folders, folder);
    }
    return proof->folders.count <= MOST_FOLDERS;
}

static bool has_plain_settings(const Proof *proof, Str root)
{
    Str text;
    if (!disk_read(proof->analysis->disk, proof->arena,
                   path_join(proof->arena, root, STR(".git/config")), &text))
        return false;
    while (text.len) {
        Str line = str_trim(str_cut(&text, '\n'));
        bool is_heading = str_at(line, 0) == '[' && str_find_byte(line, ']') == line.len - 1;
        Str key = str_lower(proof->arena, str_trim(str_cut(&line, '=')));
        if (key.len && key.ptr[0] != '#' && !is_heading &&
            !proof_lists(proof, "plain-git-settings", key))
            return false;
    }
    return true;
}

bool proof_repository(Proof *proof)
{
    Analysis *analysis = proof->analysis;
    for (size_t i = 0; analysis->disk && i < proof->folders.count; i++) {
        Str root = proof->folders.items[i];
        /* A folder with a HEAD may be a bare repository, with settings of its own. */
        while (kind_of(proof, root, ".git") == DISK_MISSING &&
               kind_of(proof, root, "HEAD") == DISK_MISSING && root.len > 1)
            root = path_parent(root);
        if (!path_within(root, analysis->place.workspace) ||
            kind_of(proof, root, ".git") != DISK_FOLDER ||
            kind_of(proof, root, ".git/commondir") != DISK_MISSING ||
            kind_of(proof, root, ".git/hooks/post-index-change") != DISK_MISSING ||
            kind_of(proof, root, ".gitmodules") != DISK_MISSING || !has_plain_settings(proof, root))
            return false;
    }
    return true;
}
