/* A heads-up ACPC player that raises with a pair or an ace, and otherwise calls. Usage: PROGRAM HOST PORT */
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Position 1, the button, acts first before the flop and last after it. */
static int is_my_turn(int position, const char *betting) {
    const char *slash = strrchr(betting, '/');
    const char *round = slash ? slash + 1 : betting;
    int actions = (int)strlen(round);
    int over = strchr(round, 'f') || (actions >= 2 && round[actions - 1] == 'c');
    return !over && (actions + (slash == NULL)) % 2 == position;
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    struct sockaddr_in dealer = {.sin_family = AF_INET, .sin_port = htons(atoi(arguments[2]))};
    inet_pton(AF_INET, arguments[1], &dealer.sin_addr);
    int line = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(line, (struct sockaddr *)&dealer, sizeof dealer)) return 1;
    FILE *from_dealer = fdopen(line, "r");
    dprintf(line, "VERSION:2.0.0\r\n# a comment\r\n");

    char state[512], fields[512];
    while (fgets(state, sizeof state, from_dealer)) {
        state[strcspn(state, "\r\n")] = 0;
        char *rest = strcpy(fields, state);
        strsep(&rest, ":");
        int position = atoi(strsep(&rest, ":"));
        strsep(&rest, ":");
        char *betting = strsep(&rest, ":"), *hole = rest + position;
        int strong = hole[0] == hole[2] || hole[0] == 'A' || hole[2] == 'A';
        if (is_my_turn(position, betting)) dprintf(line, "%s:%c\r\n", state, strong ? 'r' : 'c');
    }
    return 0;
}
