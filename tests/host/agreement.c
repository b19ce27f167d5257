/* Every call gives the same bytes on one thread as on many, and with portable code as with vector instructions. */

#include "jobs.h"

int main(void) {
    static const char *const others[] = {"threads=1 vector=false", "threads=5"};
    for (const job *one = JOBS; one < JOBS + COUNT(JOBS); one++) {
        reducta_table *table = table_of(one->easy);
        char *expected = json_of(one->words, table, "threads=1");
        for (size_t other = 0; other < COUNT(others); other++) {
            char *found = json_of(one->words, table, others[other]);
            require(!strcmp(found, expected), one->words, others[other], NULL);
            reducta_text_free(found);
        }
        reducta_text_free(expected);
        reducta_table_free(table);
    }
    return 0;
}
