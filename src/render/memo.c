#include "render/memo.h"

#include <pthread.h>

typedef struct {
    bool is_done;
    ProcessResult result;
} Answer;

struct RenderMemo {
    Arena *arena;
    pthread_mutex_t lock;
    pthread_cond_t answered;
    Map answers;
};

RenderMemo *render_memo_new(Arena *arena)
{
    RenderMemo *memo = NEW(arena, RenderMemo);
    memo->arena = arena;
    pthread_mutex_init(&memo->lock, NULL);
    pthread_cond_init(&memo->answered, NULL);
    return memo;
}

static ProcessResult copy_result(Arena *arena, ProcessResult result)
{
    if (result.error)
        return (ProcessResult){.error = copy_text(arena, result.error)};
    result.output.data = str_copy(arena, result.output);
    result.errors.data = str_copy(arena, result.errors);
    return result;
}

ProcessResult render_memo_run(RenderMemo *memo, Arena *arena, const char *key, ProcessResult (*run)(const void *),
                              const void *context)
{
    pthread_mutex_lock(&memo->lock);
    Answer *answer = map_get(&memo->answers, KEY(key));
    if (answer) {
        while (!answer->is_done)
            pthread_cond_wait(&memo->answered, &memo->lock);
        pthread_mutex_unlock(&memo->lock);
        return copy_result(arena, answer->result);
    }
    answer = map_ensure(memo->arena, &memo->answers, KEY(copy_text(memo->arena, key)), sizeof *answer);
    pthread_mutex_unlock(&memo->lock);
    ProcessResult result = run(context);
    pthread_mutex_lock(&memo->lock);
    *answer = (Answer){true, copy_result(memo->arena, result)};
    pthread_cond_broadcast(&memo->answered);
    pthread_mutex_unlock(&memo->lock);
    return result;
}
