// A small task runner. A game would hand the world's tasks to its own job system instead.
#include "host.h"

#include <stdlib.h>

static void serve(thread_pool *pool);

#ifdef _WIN32
#include <windows.h>

typedef HANDLE thread;
typedef CRITICAL_SECTION mutex;
typedef CONDITION_VARIABLE condition;
#define MUTEX_INIT InitializeCriticalSection
#define MUTEX_DESTROY DeleteCriticalSection
#define LOCK EnterCriticalSection
#define UNLOCK LeaveCriticalSection
#define CONDITION_INIT InitializeConditionVariable
#define CONDITION_DESTROY(c) ((void)(c))
#define WAIT(c, m) SleepConditionVariableCS((c), (m), INFINITE)
#define WAKE_ALL WakeAllConditionVariable
#define START(t, pool) ((*(t) = CreateThread(NULL, 0, thread_main, (pool), 0, NULL)) != NULL)
#define JOIN(t) (WaitForSingleObject((t), INFINITE), CloseHandle(t))

static DWORD WINAPI thread_main(void *pool) {
    serve(pool);
    return 0;
}
#else
#include <pthread.h>

typedef pthread_t thread;
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
#define MUTEX_INIT(m) pthread_mutex_init((m), NULL)
#define MUTEX_DESTROY pthread_mutex_destroy
#define LOCK pthread_mutex_lock
#define UNLOCK pthread_mutex_unlock
#define CONDITION_INIT(c) pthread_cond_init((c), NULL)
#define CONDITION_DESTROY pthread_cond_destroy
#define WAIT pthread_cond_wait
#define WAKE_ALL pthread_cond_broadcast
#define START(t, pool) (pthread_create((t), NULL, thread_main, (pool)) == 0)
#define JOIN(t) pthread_join((t), NULL)

static void *thread_main(void *pool) {
    serve(pool);
    return NULL;
}
#endif

struct thread_pool {
    thread *threads;
    uint32_t started;
    condition work_posted, work_done;
    mutex lock; // guards all below
    rigsim_task task;
    void *context;
    uint32_t count, taken, finished;
    bool closing;
};

// Runs tasks until all have been taken. The lock is held on entry and on return.
static void take_tasks(thread_pool *pool) {
    while (pool->taken < pool->count) {
        uint32_t index = pool->taken++;
        rigsim_task task = pool->task;
        void *context = pool->context;
        UNLOCK(&pool->lock);
        task(context, index);
        LOCK(&pool->lock);
        if (++pool->finished == pool->count)
            WAKE_ALL(&pool->work_done);
    }
}

static void serve(thread_pool *pool) {
    LOCK(&pool->lock);
    while (!pool->closing) {
        if (pool->taken < pool->count)
            take_tasks(pool);
        else
            WAIT(&pool->work_posted, &pool->lock);
    }
    UNLOCK(&pool->lock);
}

void thread_pool_run(void *user, rigsim_task task, void *context, uint32_t count) {
    thread_pool *pool = user;
    LOCK(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->taken = pool->finished = 0;
    if (count > 1)
        WAKE_ALL(&pool->work_posted);
    take_tasks(pool);
    while (pool->finished < count)
        WAIT(&pool->work_done, &pool->lock);
    UNLOCK(&pool->lock);
}

thread_pool *thread_pool_create(uint32_t threads) {
    thread_pool *pool = calloc(1, sizeof *pool);
    if (!pool || !(pool->threads = calloc(threads, sizeof(thread)))) {
        free(pool);
        return NULL;
    }
    MUTEX_INIT(&pool->lock);
    CONDITION_INIT(&pool->work_posted);
    CONDITION_INIT(&pool->work_done);
    for (; pool->started + 1 < threads; pool->started++) {
        if (!START(&pool->threads[pool->started], pool)) {
            thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void thread_pool_destroy(thread_pool *pool) {
    if (!pool)
        return;
    LOCK(&pool->lock);
    pool->closing = true;
    WAKE_ALL(&pool->work_posted);
    UNLOCK(&pool->lock);
    for (uint32_t i = 0; i < pool->started; i++)
        JOIN(pool->threads[i]);
    CONDITION_DESTROY(&pool->work_done);
    CONDITION_DESTROY(&pool->work_posted);
    MUTEX_DESTROY(&pool->lock);
    free(pool->threads);
    free(pool);
}
