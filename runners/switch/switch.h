// Goes into a C or C++ program that holds many edits, and lets its arguments choose one.
// It includes nothing, so that it cannot clash with the program's own names.
//
// Usage: program "SITE CHOICE STEPS [WIDTH]". With a width, the program ends as soon as it reaches one
// of so many sites.
#pragma GCC optimize("O0")

#define BANRYE_QUOTED(text) #text
#define BANRYE_SYMBOL(prefix, name) BANRYE_QUOTED(prefix) name
void banrye_exit(signed status) __asm__(BANRYE_SYMBOL(__USER_LABEL_PREFIX__, "_exit"));

enum { BANRYE_REACHED = 86, BANRYE_OUT_OF_STEPS = 87, BANRYE_SITES_PER_STEP = 200000 };

static long banrye_site, banrye_choice, banrye_sites_left, banrye_width;

static long banrye_next_number(char **text) {
    long number = 0;
    for (; **text >= '0'; ++*text) {
        number = 10 * number + **text - '0';
    }
    *text += **text == ' ';
    return number;
}

// The priority puts it before the program's own constructors.
__attribute__((constructor(101))) static void banrye_start(signed count, char **arguments) {
    if (count == 2) {
        char *text = arguments[1];
        banrye_site = banrye_next_number(&text);
        banrye_choice = banrye_next_number(&text);
        banrye_sites_left = banrye_next_number(&text) * BANRYE_SITES_PER_STEP;
        banrye_width = banrye_next_number(&text);
    }
}

// Whether the chosen edit is at this site.
__attribute__((unused)) static signed banrye_at(long site) {
    if (--banrye_sites_left < 0) {
        banrye_exit(BANRYE_OUT_OF_STEPS);
    }
    if (site >= banrye_site && site < banrye_site + banrye_width) {
        banrye_exit(BANRYE_REACHED);
    }
    return site == banrye_site;
}

__attribute__((unused)) static signed banrye_is(long choice) { return choice == banrye_choice; }

// Fills a local variable: the chosen one with the byte CHOICE, and any other with zeros.
__attribute__((unused)) static void banrye_fill(long site, void *variable, unsigned long bytes) {
    __builtin_memset(variable, site == banrye_site ? (signed)banrye_choice : 0, bytes);
}
