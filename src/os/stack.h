/* How deep the calling thread may recurse. */
#pragma once

/* Makes every Budget on this thread give up while there is still stack to do so. Entry points call
 * it. On a stack that is not the thread's own, such as a coroutine's, nothing is known. */
void stack_guard(void);
