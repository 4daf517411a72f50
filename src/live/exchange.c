#include "live/exchange.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <sys/socket.h>

#include "base/limits.h"
#include "os/process.h"
#include "sandbox/system.h"

#define IMAGE_TYPES "image/png image/jpeg"

typedef struct {
    Exchange *exchange;
    const Seat *seat;
    Str unsent;
    uint64_t next_signal;
    unsigned signals;

    char head[96]; /* the line that is being read */
    size_t head_length;
    uint64_t body_left;
    enum { BODY_SKIPPED, BODY_RESULT, BODY_DISPLAY } body;
    Capture result;
    Buf image;
    Str mime;
} Talk;

static bool take_number(Str *words, int64_t *number)
{
    return str_to_int(str_cut(words, ' '), number) && *number >= 0;
}

static bool read_done(Talk *talk, Str words)
{
    Exchange *exchange = talk->exchange;
    int64_t newest, number, status, whole;
    if (!take_number(&words, &newest) || !take_number(&words, &number) ||
        !take_number(&words, &status) || !take_number(&words, &whole))
        return false;
    if ((uint64_t)number != exchange->number)
        return true; /* an earlier step had claimed to be done before it was */
    exchange->keeper->newest_process = newest;
    exchange->answered = true;
    exchange->exit_code = (int)(status % 256);
    exchange->whole = whole;
    return !talk->unsent.len;
}

static void open_display(Talk *talk, Str mime)
{
    LiveStep *step = talk->exchange->step;
    uint64_t bytes = talk->body_left;
    for (size_t i = 0; i < step->displays.count; i++)
        bytes += step->displays.items[i].bytes.len;
    bool fits = step->displays.count < LIMIT_DISPLAYS && bytes <= LIMIT_DISPLAY_BYTES &&
                talk->body_left && str_among(mime, IMAGE_TYPES);
    talk->body = fits ? BODY_DISPLAY : BODY_SKIPPED;
    talk->image = (Buf){talk->exchange->arena};
    talk->mime = fits ? str_copy(talk->exchange->arena, mime) : (Str){0};
    step->displays_omitted += !fits;
}

/* This and the next two are false if the protocol is broken. */
static bool read_head(Talk *talk, Str words)
{
    Str kind = str_cut(&words, ' ');
    if (str_is(kind, "done"))
        return read_done(talk, words);
    Str mime = str_is(kind, "display") ? str_cut(&words, ' ') : (Str){0};
    int64_t length;
    if ((!mime.len && !str_is(kind, "result")) || !take_number(&words, &length))
        return false;
    talk->body_left = (uint64_t)length;
    if (mime.len) {
        open_display(talk, mime);
    } else {
        talk->body = BODY_RESULT;
        talk->exchange->step->has_result = true;
        capture_clear(&talk->result);
    }
    return true;
}

static void read_body(Talk *talk, Str bytes)
{
    talk->body_left -= bytes.len;
    if (talk->body == BODY_RESULT)
        capture_add(&talk->result, bytes);
    if (talk->body != BODY_DISPLAY)
        return;
    buf_add(&talk->image, bytes);
    if (!talk->body_left)
        PUSH(talk->exchange->arena, &talk->exchange->step->displays,
             (Display){talk->mime, buf_str(&talk->image)});
}

static bool receive(Talk *talk)
{
    char chunk[16 * KIB];
    ssize_t got = recv(talk->seat->channel, chunk, sizeof chunk, 0);
    if (got <= 0)
        return got < 0 && (errno == EAGAIN || errno == EINTR);
    for (Str rest = {chunk, (size_t)got}; rest.len && !talk->exchange->answered;) {
        size_t used = talk->body_left ? str_slice(rest, 0, talk->body_left).len : 1;
        if (talk->body_left) {
            read_body(talk, (Str){rest.ptr, used});
        } else if (rest.ptr[0] == '\n') {
            if (!read_head(talk, (Str){talk->head, talk->head_length}))
                return talk->exchange->answered = false;
            talk->head_length = 0;
        } else if (talk->head_length < sizeof talk->head) {
            talk->head[talk->head_length++] = rest.ptr[0];
        } else {
            return false;
        }
        rest = str_skip(rest, used);
    }
    return true;
}

static bool transmit(Talk *talk)
{
    ssize_t sent = send(talk->seat->channel, talk->unsent.ptr, talk->unsent.len, MSG_NOSIGNAL);
    talk->unsent = str_skip(talk->unsent, sent > 0 ? (size_t)sent : 0);
    return sent >= 0 || errno == EAGAIN || errno == EINTR;
}

static void pass_on_output(const Exchange *exchange, Stream stream, bool last)
{
    keeper_read(exchange->keeper, stream);
    Str news = capture_news(&exchange->keeper->output[stream], last);
    if (news.len && exchange->io->on_output)
        exchange->io->on_output(exchange->io->context, stream, news);
}

/* Asks nicely, and then less so. False once the interpreter has had all its chances. */
static bool interrupt(Talk *talk, Interruption cause, uint64_t now)
{
    Exchange *exchange = talk->exchange;
    if (!exchange->interruption)
        exchange->interruption = cause;
    if (talk->signals == LIMIT_INTERRUPTS)
        return false;
    keeper_interrupt(exchange->keeper, exchange->slot, talk->signals++ > 0);
    talk->next_signal = now + LIMIT_INTERRUPT_MILLISECONDS;
    return true;
}

/* Deals with what happens next, and returns whether there is more to come. */
static bool go_on(Talk *talk)
{
    enum { OUT = STREAM_OUT, ERR = STREAM_ERR, CHANNEL, PROCESS, CANCEL };
    Exchange *exchange = talk->exchange;
    const SandboxPorts *ports = &exchange->keeper->ports;
    bool cancellable = exchange->io->cancel_fd > 0 && !exchange->interruption;
    struct pollfd fds[] = {
        [OUT] = {ports->output[STREAM_OUT], POLLIN},
        [ERR] = {ports->output[STREAM_ERR], POLLIN},
        [CHANNEL] = {talk->seat->channel, (short)(POLLIN | (talk->unsent.len ? POLLOUT : 0))},
        [PROCESS] = {talk->seat->process, POLLIN},
        [CANCEL] = {cancellable ? exchange->io->cancel_fd : -1, POLLIN},
    };
    uint64_t now = clock_steady(), wait = talk->next_signal > now ? talk->next_signal - now : 0;
    if (poll(fds, COUNT_OF(fds), wait < INT_MAX ? (int)wait : INT_MAX) < 0)
        return errno == EINTR;

    for (Stream stream = STREAM_OUT; stream <= STREAM_ERR; stream++)
        if (fds[stream].revents)
            pass_on_output(exchange, stream, false);
    if ((fds[CHANNEL].revents & POLLOUT && !transmit(talk)) ||
        (fds[CHANNEL].revents & ~POLLOUT && !receive(talk)))
        return false;
    if (exchange->answered || (fds[PROCESS].revents && !(fds[CHANNEL].revents & POLLIN)))
        return false;
    now = clock_steady();
    if (fds[CANCEL].revents)
        return interrupt(talk, INTERRUPTED_CANCELLED, now);
    return now < talk->next_signal || interrupt(talk, INTERRUPTED_LATE, now);
}

static void converse(Talk *talk)
{
    Exchange *exchange = talk->exchange;
    Buf request = {exchange->arena};
    buf_format(&request, "%" PRIu64 "\n", exchange->number);
    buf_add(&request, exchange->code);
    buf_byte(&request, '\0');
    talk->unsent = buf_str(&request);
    channel_discard(talk->seat->channel);
    for (bool more = transmit(talk); more;)
        more = go_on(talk);
    pass_on_output(exchange, STREAM_OUT, true);
    pass_on_output(exchange, STREAM_ERR, true);
    if (talk->result.total)
        exchange->step->result = capture_take(&talk->result, exchange->arena);
}

static void converse_guarded(Talk *talk)
{
    Arena *arena = talk->exchange->arena;
    jmp_buf exhausted, *outer = arena->exhausted;
    arena->exhausted = &exhausted;
    if (setjmp(exhausted))
        talk->exchange->answered = false;
    else
        converse(talk);
    arena->exhausted = outer;
}

void exchange_run(Exchange *exchange)
{
    Keeper *keeper = exchange->keeper;
    Talk talk = {exchange, &keeper->seats[exchange->slot], .next_signal = exchange->deadline,
                 .result = {keeper->output[STREAM_OUT].limit}};
    pthread_mutex_lock(&keeper->reading);
    converse_guarded(&talk);
    pthread_mutex_unlock(&keeper->reading);
    capture_clear(&talk.result);
}
