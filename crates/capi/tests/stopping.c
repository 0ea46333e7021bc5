/* Stops from other threads, and threads across a fork. A lost stop hangs, which the alarm turns into a failure. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checks.h"

static SchlagwerkPosition *start;
static SchlagwerkSearcher *searcher;

static void *search(void *stop) {
    SchlagwerkLimits limits = {stop ? 99 : 0, 0, 0};
    SchlagwerkResult result;
    OK(schlagwerk_search_until(searcher, start, NULL, 0, limits, stop, &result));
    assert(schlagwerk_is_legal(start, result.line[0]));
    return NULL;
}

static void *count(void *stop) {
    uint64_t nodes;
    FAILS(schlagwerk_perft_until(start, 13, 0, stop, &nodes), STOPPED);
    return NULL;
}

static void one_stop_is_enough(void *(*job)(void *), bool has_own_stop) {
    for (int round = 0; round < 50; round++) {
        SchlagwerkStop *stop = has_own_stop ? schlagwerk_stop_new() : NULL;
        pthread_t thread;
        assert(pthread_create(&thread, NULL, job, stop) == 0);
        OK(stop ? schlagwerk_stop_request(stop) : schlagwerk_search_stop(searcher));
        assert(pthread_join(thread, NULL) == 0);
        schlagwerk_stop_free(stop);
    }
}

static void a_late_stop_spares_a_limited_search(void) {
    SchlagwerkLimits limits = {8, 0, 0};
    SchlagwerkResult result;
    OK(schlagwerk_search_stop(searcher));
    OK(schlagwerk_search(searcher, start, NULL, 0, limits, &result));
    assert(result.depth == 8);
}

static bool counts_on_all_cores(void) {
    uint64_t nodes;
    return schlagwerk_perft(start, 6, 0, &nodes) == SCHLAGWERK_STATUS_OK && nodes == 119060324;
}

static void a_child_counts_after_its_parent_has(void) {
    int status;
    assert(counts_on_all_cores());
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(!counts_on_all_cores());
    }
    assert(waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
    alarm(120);
    start = schlagwerk_position_new();
    OK(schlagwerk_searcher_new(1, 1, &searcher));
    one_stop_is_enough(search, false);
    one_stop_is_enough(search, true);
    one_stop_is_enough(count, true);
    a_late_stop_spares_a_limited_search();
    a_child_counts_after_its_parent_has();
    schlagwerk_searcher_free(searcher);
    schlagwerk_position_free(start);
    return 0;
}
