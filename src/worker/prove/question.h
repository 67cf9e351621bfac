/* Answers the engine's question, once the pipeline has made its step; see trace/question.h. */
#pragma once

#include "trace/request.h"

/* Call it before the input is sent. */
void question_await(Job job, guint step);
