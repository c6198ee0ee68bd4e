// The puzzle as a prop: six buttons move the water, and a seventh gives a hint. The levels appear on
// the serial port, at 9600 baud. Wire each button between its pin and ground.
//
// Before compiling, in this folder:  pots generate c --source formula -o pots.h

#define POTS_IMPLEMENTATION
#include "pots.h"

// FILL(1), FILL(2), POUR(1,2), POUR(2,1), DROP(1), DROP(2), as in pots_op, and then the hint.
const uint8_t BUTTON_PINS[] = {2, 3, 4, 5, 6, 7, 8};
const uint8_t HINT_BUTTON = 6;
// A contact chatters for less than this when it closes or opens.
const unsigned long SETTLE_MS = 20;

// A, B, C and the two levels, played in turn.
const pots_position PUZZLES[] = {{3, 5, 4, 0, 0}, {4, 9, 6, 0, 0}, {7, 11, 2, 0, 0}};

uint8_t puzzle;
pots_position position;
unsigned long moves;

void printOperation(pots_op op) {
    char name[POTS_OP_NAME_SIZE];
    Serial.print(pots_copy_op_name(op, name));
}

void printLevels() {
    Serial.print(position.one);
    Serial.print('/');
    Serial.print(position.a);
    Serial.print(F(" and "));
    Serial.print(position.two);
    Serial.print('/');
    Serial.println(position.b);
}

void startPuzzle() {
    position = PUZZLES[puzzle];
    moves = 0;
    Serial.print(F("Measure "));
    Serial.print(position.c);
    Serial.print(F(" litres: "));
    printLevels();
}

void giveHint() {
    pots_op op;
    pots_count stepsLeft;
    if (pots_hint(&position, &op, &stepsLeft) != POTS_OK || stepsLeft == 0) {
        Serial.println(F("No move helps"));
        return;
    }
    Serial.print(F("Try "));
    printOperation(op);
    Serial.print(F("; steps left: "));
    Serial.println(stepsLeft);
}

void makeMove(pots_op op) {
    pots_apply(&position, op);
    moves++;
    printOperation(op);
    Serial.print(F(": "));
    printLevels();
    if (position.one != position.c && position.two != position.c) return;

    pots_count fewest;
    pots_hint(&PUZZLES[puzzle], NULL, &fewest);
    Serial.print(F("Solved! Moves: "));
    Serial.print(moves);
    Serial.print(F("; fewest possible: "));
    Serial.println(fewest);
    puzzle = (puzzle + 1) % (sizeof PUZZLES / sizeof *PUZZLES);
    startPuzzle();
}

// True once for each press, when the contact has stayed closed for long enough.
bool wasPressed(uint8_t button) {
    static struct {
        bool isDown;
        unsigned long lastSeenSo;
    } states[sizeof BUTTON_PINS];
    auto &state = states[button];
    const bool readsDown = digitalRead(BUTTON_PINS[button]) == LOW;
    const bool changed = readsDown != state.isDown && millis() - state.lastSeenSo > SETTLE_MS;
    if (changed) state.isDown = readsDown;
    if (readsDown == state.isDown) state.lastSeenSo = millis();
    return changed && readsDown;
}

void setup() {
    for (uint8_t pin : BUTTON_PINS) pinMode(pin, INPUT_PULLUP);
    Serial.begin(9600);
    startPuzzle();
}

void loop() {
    for (uint8_t button = 0; button < sizeof BUTTON_PINS; button++) {
        if (!wasPressed(button)) continue;
        if (button == HINT_BUTTON) {
            giveHint();
        } else {
            makeMove(static_cast<pots_op>(button));
        }
    }
}
