// How layer.c talks to OpenClLayer.java. Each message has a connection of its own, so threads and
// forks share nothing, and no descriptor stays open.

#pragma once

#include "opencl.h"

#include <endian.h>
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <sys/socket.h>
#include <sys/un.h>

enum event { BUILDS = 'B', LAUNCHES = 'L', CONTENTS = 'C', ENDS = 'E', REFUSED = 'R', QUITS = 'Q' };
enum answer { IGNORE_KERNEL, SKIP, WATCH, READ };

struct message {
  FILE *stream;
  char *bytes;
  size_t length;
};

static struct sockaddr_un address = {.sun_family = AF_UNIX};
static pid_t process;

static void put_number(struct message *message, uint64_t number) {
  if (message->stream) {
    number = htobe64(number);
    (void)fwrite(&number, sizeof number, 1, message->stream);
  }
}

static void put_bytes(struct message *message, const void *bytes, size_t length) {
  put_number(message, bytes ? length : 0);
  if (message->stream && bytes) {
    (void)fwrite(bytes, 1, length, message->stream);
  }
}

static void put_text(struct message *message, const char *text) {
  put_bytes(message, text, text ? strlen(text) : 0);
}

static void begin(struct message *message, enum event event, uint64_t id) {
  *message = (struct message){0};
  message->stream = open_memstream(&message->bytes, &message->length);
  put_number(message, event);
  put_number(message, process);
  put_number(message, id);
}

// Once reduce has stopped listening, the program goes on as it would alone.
static enum answer ask(struct message *message) {
  char answer = IGNORE_KERNEL;
  bool is_whole = message->stream && !fclose(message->stream);
  int channel = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (is_whole &&
      !TEMP_FAILURE_RETRY(connect(channel, (struct sockaddr *)&address, sizeof address))) {
    ssize_t sent = 0;
    for (size_t at = 0; at < message->length && sent >= 0; at += sent) {
      sent = TEMP_FAILURE_RETRY(
          send(channel, message->bytes + at, message->length - at, MSG_NOSIGNAL));
    }
    (void)TEMP_FAILURE_RETRY(read(channel, &answer, 1));
  }
  close(channel);
  free(message->bytes);
  return answer;
}

static void tell(enum event event, uint64_t id, handle program) {
  struct message message;
  begin(&message, event, id);
  put_number(&message, (uintptr_t)program);
  ask(&message);
}
