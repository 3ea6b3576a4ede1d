#include <pthread.h>
#include <stdio.h>

int sum;

void *work(void *unused) {
    for (int x; scanf("%d", &x) == 1;) sum += x;
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, work, 0);
    pthread_join(thread, 0);
    printf("%d\n", sum);
}
