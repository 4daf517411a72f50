/* Objects, loose or packed, in the repository or its alternates. */
#define ZLIB_CONST
#include <zlib.h>

#include "base/limits.h"
#include "disk/git/git.h"
#include "os/file.h"

enum { FANOUT_AT = 8, NAMES_AT = FANOUT_AT + 256 * 4, OFFSET_DELTA = 6, NAMED_DELTA = 7 };

typedef struct {
    const char *index, *data; /* real paths */
    const uint8_t *fanout;
    const uint8_t *names[256]; /* by their first byte, each loaded on first use */
} Pack;

typedef struct ObjectStore {
    StrVec folders;
    VEC(Pack *) packs;
} ObjectStore;

ObjectId object_id_from(const Repository *repository, const uint8_t *bytes)
{
    ObjectId id = {0};
    memcpy(id.bytes, bytes, repository->id_size);
    return id;
}

/* The digits that are missing count as zeros. */
static bool parse_digits(Str digits, ObjectId *id)
{
    *id = (ObjectId){0};
    for (size_t i = 0; i < digits.len; i++) {
        unsigned value = digit_value(digits.ptr[i]);
        if (value > 15 || i / 2 == sizeof id->bytes)
            return false;
        id->bytes[i / 2] |= (uint8_t)(i % 2 ? value : value << 4);
    }
    return true;
}

bool object_id_parse(const Repository *repository, Str digits, ObjectId *id)
{
    size_t length = 2 * repository->id_size;
    return digits.len >= length && parse_digits(str_slice(digits, 0, length), id);
}

Str object_id_text(const Repository *repository, ObjectId id)
{
    Buf text = {repository->arena};
    for (size_t i = 0; i < 2 * repository->id_size; i++)
        buf_byte(&text, "0123456789abcdef"[id.bytes[i / 2] >> (i % 2 ? 0 : 4) & 15]);
    return buf_str(&text);
}

uint64_t object_take_offset(const Repository *repository, Str *rest)
{
    uint8_t byte = *git_take(repository, rest, 1);
    uint64_t value = byte & 0x7F;
    while (byte & 0x80) {
        byte = *git_take(repository, rest, 1);
        value = (value + 1) << 7 | (byte & 0x7F);
    }
    return value;
}

/* Seven bits a byte, the lowest first. */
static uint64_t take_size(const Repository *repository, Str *rest)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 56; shift += 7) {
        uint8_t byte = *git_take(repository, rest, 1);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (!(byte & 0x80))
            return value;
    }
    git_damaged(repository);
}

static char *allot(Repository *repository, uint64_t size)
{
    if (size > LIMIT_DISK_FILE_BYTES)
        disk_give_up(repository->disk, LOOK_SPENT);
    disk_spend(repository->disk, 4 + size / LIMIT_DISK_BYTES_IN_A_STEP);
    return arena_alloc(repository->arena, size + 1);
}

static const uint8_t *read_exactly(Repository *repository, const char *file, uint64_t offset,
                                   uint64_t size)
{
    Str bytes;
    file_read_part(file, offset, allot(repository, size), size, &bytes);
    return git_take(repository, &bytes, size);
}

/* Up to `size` bytes of the zlib stream that starts at `offset`. */
static Str inflate_from(Repository *repository, const char *file, uint64_t offset, uint64_t size)
{
    char *bytes = allot(repository, size);
    char input[4096];
    z_stream stream = {.next_out = (uint8_t *)bytes, .avail_out = (uInt)size};
    size_t reads = 0, most_reads = 2 + 2 * size / sizeof input;
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.avail_out && reads++ < most_reads) {
        Str part;
        file_read_part(file, offset + stream.total_in, input, sizeof input, &part);
        stream.next_in = (const uint8_t *)part.ptr;
        stream.avail_in = (uInt)part.len;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return (Str){bytes, stream.total_out};
}

static ObjectStore *store_of(Repository *repository)
{
    if (repository->store)
        return repository->store;
    Arena *arena = repository->arena;
    Disk *disk = repository->disk;
    ObjectStore *store = NEW(arena, ObjectStore);
    PUSH(arena, &store->folders, path_join(arena, repository->common, STR("objects")));
    for (size_t i = 0; i < store->folders.count && i < LIMIT_DISK_DEPTH; i++) {
        Str folder = store->folders.items[i], others = {0};
        access_file(disk, path_join(arena, folder, STR("info/alternates")), &others);
        while (others.len) {
            Str line = str_trim(str_cut(&others, '\n'));
            if (line.len && line.ptr[0] != '#')
                PUSH(arena, &store->folders, path_resolve(arena, folder, line));
        }
        folder = path_join(arena, folder, STR("pack"));
        DiskEntries files = access_folder(disk, folder);
        for (size_t j = 0; j < files.count; j++) {
            Str path = path_join(arena, folder, files.items[j].name);
            if (!str_ends(path, STR(".idx")))
                continue;
            Pack *pack = NEW(arena, Pack);
            pack->index = access_require(disk, path);
            path = str_concat(arena, str_slice(path, 0, path.len - 3), STR("pack"));
            pack->data = access_require(disk, path);
            PUSH(arena, &store->packs, pack);
        }
    }
    return repository->store = store;
}

/* How many of the pack's names start with a byte below `first`. */
static uint64_t names_before(const Pack *pack, unsigned first)
{
    return first ? big_endian_32(pack->fanout + 4 * (size_t)(first - 1)) : 0;
}

/* The first name from `id` on that starts with the same byte, or NULL. */
static const uint8_t *pack_seek(Repository *repository, Pack *pack, ObjectId id, uint64_t *position)
{
    size_t size = repository->id_size;
    disk_spend(repository->disk, 1);
    if (!pack->fanout) {
        const uint8_t *header = read_exactly(repository, pack->index, 0, NAMES_AT);
        if (memcmp(header, "\xFFtOc\0\0\0\2", FANOUT_AT) != 0)
            git_damaged(repository);
        pack->fanout = header + FANOUT_AT;
    }
    unsigned first = id.bytes[0];
    uint64_t start = names_before(pack, first), end = names_before(pack, first + 1);
    if (start >= end)
        return NULL;
    if (!pack->names[first])
        pack->names[first] =
            read_exactly(repository, pack->index, NAMES_AT + start * size, (end - start) * size);
    uint64_t low = 0;
    for (uint64_t high = end - start; low < high;) {
        uint64_t middle = (low + high) / 2;
        if (memcmp(pack->names[first] + middle * size, id.bytes, size) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *position = start + low;
    return *position < end ? pack->names[first] + low * size : NULL;
}

/* Where the object starts in the pack; 0 if it is not there. */
static uint64_t pack_find(Repository *repository, Pack *pack, ObjectId id)
{
    uint64_t position;
    const uint8_t *name = pack_seek(repository, pack, id, &position);
    if (!name || memcmp(name, id.bytes, repository->id_size) != 0)
        return 0;
    uint64_t count = names_before(pack, 256), table = NAMES_AT + count * (repository->id_size + 4);
    uint64_t offset = big_endian_32(read_exactly(repository, pack->index, table + 4 * position, 4));
    if (offset >> 31 == 0)
        return offset;
    table += 4 * count + 8 * (offset & INT32_MAX);
    return big_endian_64(read_exactly(repository, pack->index, table, 8));
}

static Str apply_delta(Repository *repository, Str base, Str delta)
{
    take_size(repository, &delta);
    uint64_t size = take_size(repository, &delta), filled = 0;
    char *result = allot(repository, size);
    while (delta.len) {
        uint8_t order = *git_take(repository, &delta, 1);
        uint64_t fields = 0, length = order; /* four bytes of offset, then three of length */
        Str copied = base, *from = order & 0x80 ? &copied : &delta;
        if (order & 0x80) {
            for (int i = 0; i < 7; i++)
                fields |= order >> i & 1 ? (uint64_t)*git_take(repository, &delta, 1) << 8 * i : 0;
            git_take(repository, from, fields & UINT32_MAX);
            length = fields >> 32 ? fields >> 32 : 0x10000;
        }
        if (!length || length > size - filled)
            git_damaged(repository);
        memcpy(result + filled, git_take(repository, from, length), length);
        filled += length;
    }
    return (Str){result, filled};
}

static GitObject read_packed(Repository *repository, Pack *pack, uint64_t offset)
{
    StrVec deltas = {0};
    GitObject object = {0};
    while (!object.kind) {
        char header[64];
        Str rest;
        file_read_part(pack->data, offset, header, offset ? sizeof header : 0, &rest);
        uint8_t first = *git_take(repository, &rest, 1);
        uint64_t size = (first & 15) | (first & 0x80 ? take_size(repository, &rest) << 4 : 0);
        uint64_t base = 0;
        unsigned kind = first >> 4 & 7;
        if (kind == OFFSET_DELTA)
            base = offset - object_take_offset(repository, &rest);
        if (kind == NAMED_DELTA) {
            const uint8_t *name = git_take(repository, &rest, repository->id_size);
            base = pack_find(repository, pack, object_id_from(repository, name));
        }
        Str bytes = inflate_from(repository, pack->data, offset + (rest.ptr - header), size);
        if (bytes.len != size)
            git_damaged(repository);
        if (kind >= OBJECT_COMMIT && kind <= OBJECT_TAG)
            object = (GitObject){(GitObjectKind)kind, bytes};
        else
            PUSH(repository->arena, &deltas, bytes);
        offset = base;
    }
    while (deltas.count)
        object.bytes = apply_delta(repository, object.bytes, deltas.items[--deltas.count]);
    return object;
}

static GitObject read_loose(Repository *repository, Str path)
{
    if (access_status(repository->disk, path).kind <= DISK_MISSING)
        return (GitObject){0};
    const char *file = access_require(repository->disk, path);
    Str start = inflate_from(repository, file, 0, 32), header = str_cut(&start, '\0');
    size_t skipped = header.len + 1;
    Str kind = str_cut(&header, ' ');
    int64_t size;
    if (!str_to_int(header, &size) || size < 0)
        git_damaged(repository);
    if (!str_among(kind, "commit tree tag"))
        return (GitObject){OBJECT_BLOB};
    Str bytes = str_skip(inflate_from(repository, file, 0, skipped + (uint64_t)size), skipped);
    if (bytes.len != (uint64_t)size)
        git_damaged(repository);
    return (GitObject){OBJECT_COMMIT + str_index_among(kind, "commit tree blob tag"), bytes};
}

GitObject object_read(Repository *repository, ObjectId id)
{
    ObjectStore *store = store_of(repository);
    for (size_t i = 0; i < store->packs.count; i++) {
        uint64_t offset = pack_find(repository, store->packs.items[i], id);
        if (offset)
            return read_packed(repository, store->packs.items[i], offset);
    }
    GitObject object = {0};
    Str name = object_id_text(repository, id);
    for (size_t i = 0; i < store->folders.count && !object.kind; i++)
        object = read_loose(repository,
                            str_format(repository->arena, "%.*s/%.2s/%s",
                                       STR_ARG(store->folders.items[i]), name.ptr, name.ptr + 2));
    return object;
}

bool object_complete(Repository *repository, Str digits, ObjectId *id)
{
    Arena *arena = repository->arena;
    ObjectId least;
    if (digits.len < 4 || !parse_digits(digits, &least))
        return false;
    digits = str_lower(arena, digits);
    ObjectStore *store = store_of(repository);
    for (size_t i = 0; i < store->packs.count; i++) {
        const uint8_t *name = pack_seek(repository, store->packs.items[i], least, &(uint64_t){0});
        if (name &&
            str_starts(object_id_text(repository, *id = object_id_from(repository, name)), digits))
            return true;
    }
    Str start = str_slice(digits, 0, 2);
    for (size_t i = 0; i < store->folders.count; i++) {
        DiskEntries files =
            access_folder(repository->disk, path_join(arena, store->folders.items[i], start));
        for (size_t j = 0; j < files.count; j++)
            if (str_starts(files.items[j].name, str_skip(digits, 2)))
                return object_id_parse(repository, str_concat(arena, start, files.items[j].name),
                                       id);
    }
    return false;
}
