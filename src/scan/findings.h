/* Where every thread's findings meet. The outcome does not depend on their order of arrival. */
#pragma once

#include <pthread.h>

#include "scan/results.h"

typedef struct {
    pthread_mutex_t lock;
    Scan *scan;
    size_t listed, capacity;
    bool out_of_memory;
} FindingCollector;

/* Counts the finding and keeps a copy. Never jumps. */
void collector_add(FindingCollector *collector, const ScanFinding *finding);
/* Puts the findings and rules in order, once all threads are done. */
void collector_finish(FindingCollector *collector);
