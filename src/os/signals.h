/* Being told to stop, for a server that has things to finish first. */
#pragma once

/* Call before any thread starts. Keeps SIGINT, SIGTERM and SIGHUP for signals_await_ending(), and
 * ignores SIGPIPE and SIGTSTP: suspended, we could not enforce a run's limits. Returns 0 or an
 * errno value. */
int signals_hold_endings(void);
/* For one thread. Returns the signal that came, or 0 once nobody reads our standard output. */
int signals_await_ending(void);
