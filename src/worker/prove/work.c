#include "worker/prove/work.h"

guint64 work_done;
guint64 work_deadline;
