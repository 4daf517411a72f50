/* The name of a revision, and then the files of a repository and of its work tree. */
#include "support/disk.h"
#include "support/properties.h"

#define ROOT STR(DISK_WORKSPACE)

static void survey_everything(Disk *disk)
{
    DiskFiles files = {0};
    disk_survey(disk, &(DiskSurvey){ROOT, .wanted = ~0U, .nested = true}, &files);
    for (size_t i = 0; i < files.count; i++) {
        DiskFile file = files.items[i];
        REQUIRE(path_within(file.path, ROOT) && text_is_known(file.path));
        REQUIRE(file.state && !(file.state & STATE_CLEAN && file.state & STATE_EDITED));
    }
}

static void read_history(Disk *disk, Str revision)
{
    Str branch = {0}, head = STR("HEAD");
    disk_branch(disk, ROOT, &branch);
    REQUIRE(text_is_known(branch));
    disk_stashes(disk, ROOT, &(StrVec){0});
    disk_has_revision(disk, ROOT, revision, &(bool){false});
    disk_orphans(disk, ROOT, (StrVec){&head, 1}, revision, &(size_t){0});
    disk_orphans(disk, ROOT, (StrVec){&branch, 1}, STR(""), &(size_t){0});
}

void fuzz(Arena *arena, Str input)
{
    Str revision = text_from_bytes(arena, disk_lay_out(arena, input));
    /* As the hook sees the disk, and as it is seen for the sandbox. */
    Disk *disk = disk_open(arena, &fuzz_session.place, input.len % 2 ? ROOT : STR(""));
    survey_everything(disk);
    read_history(disk, revision);
    disk_standing(disk, STR(DISK_WORKSPACE "/src/a.o"));
    disk_close(disk);
}
