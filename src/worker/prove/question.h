/* Answers the engine's question, once the pipeline has made its step; see trace/question.h. */
#pragma once

#include "trace/request.h"

/* Call it before the input is sent, if a copy of the worker may get a question later. */
void question_prepare(void);

/* `fd` holds the question. Without the call above, this one must come as early. */
void question_await(Job job, guint step, int fd);
