#include "files/byte-order-mark.h"
