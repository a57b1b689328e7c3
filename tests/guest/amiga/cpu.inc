| Macros for the processor's side of a test. Times are in colour clocks: two processor clocks.

| Writes to custom registers: poke REGISTER,VALUE, REGISTER,VALUE...
        .macro  poke register, value, rest:vararg
        move.w  #\value,\register(a6)
        .ifnb   \rest
        poke    \rest
        .endif
        .endm

| Stores a custom register as the next result.
        .macro  store register
        move.w  \register(a6),(a4)+
        .endm

| Stores the beam's position as the next result.
        .macro  stamp
        store   VHPOSR
        .endm

| Stores a byte as the next result.
        .macro  store_byte source
        moveq   #0,d0
        move.b  \source,d0
        move.w  d0,(a4)+
        .endm

| Ends the test, and leaves the bus to DMA.
        .macro  done
        jmp     (finish).l
        .endm

| Shows a Copper list from now on, and ends the test.
        .macro  show list, channels=BPLEN
        start_copper \list, \channels
        done
        .endm

        .macro  start_copper list, channels=0
        move.l  #\list,COP1LC(a6)
        poke    COPJMP1,0, DMACON,SET+DMAEN+COPEN+\channels
        .endm

| The start of a ROM. It takes the overlay off chip RAM, points a6 at the custom chips, and copies
| the program to where its labels are.
        .macro  start_rom stack
        .word   0x1111
        jmp     (power_on+IN_ROM).l
power_on:
        move.b  #3,CIAA+DDRA
        move.b  #2,CIAA+PRA
        .ifnb   \stack
        lea     \stack,sp
        .endif
        lea     CUSTOM,a6
        lea     IMAGE+IN_ROM,a0
        lea     IMAGE,a1
1:      move.l  (a0)+,(a1)+
        cmp.l   #image_end,a1
        blo.s   1b
        .endm

| Carries on in the ROM, where DMA cannot delay the fetching of instructions.
        .macro  run_from_rom
        jmp     (.Lrom\@+IN_ROM).l
.Lrom\@:
        .endm

| Calls a routine in the ROM without using the stack, which is in chip RAM.
        .macro  call routine
        lea     .Lback\@(pc),a5
        jmp     (\routine+IN_ROM).l
.Lback\@:
        .endm

| Waits for a line (not 0, 1 or 257), and carries on where VHPOSR would read about 0x4a.
        .macro  sync line
        move.w  #\line,d0
        call    wait_for_line
        .endm

| The same, with the line in a register.
        .macro  sync_to register
        move.w  \register,d0
        call    wait_for_line
        .endm

| Waits up to five frames for the one in which the E clock has a fixed phase against the beam.
        .macro  sync_e_clock
        jsr     (wait_for_e_phase+IN_ROM).l
        .endm

| Takes 3 colour clocks, and as many more as the register says (0 to 63), off the bus.
        .macro  pause register
        lsl.w   \register,d0
        .endm

| Takes at least 5 colour clocks, mostly off the bus.
        .macro  delay clocks
        .if     \clocks > 68
        delay   60
        delay   (\clocks-60)
        .else
        moveq   #\clocks-5,d0
        pause   d0
        .endif
        .endm

| Stores the colour clocks from a write of VALUE to TRIGGER until BITS of POLLED first read as
| STATE (0 or 1). SETUP runs before each trial, with ARGUMENT in a3. Changes d2-d7 and a0-a3.
        .macro  measure setup, argument, trigger, value, polled, bits, state
        lea     \setup(pc),a0
        move.l  #\argument,a3
        lea     \trigger(a6),a1
        move.w  #\value,d2
        lea     \polled(a6),a2
        move.l  #(\bits)*0x10000+(\bits)*\state,d3
        jsr     (search_delay+IN_ROM).l
        .endm

| Sends interrupts of every level to a handler in the ROM.
        .macro  on_interrupt handler
        .irp    level, 1,2,3,4,5,6
        move.l  #\handler+IN_ROM,0x60+4*\level
        .endr
        .endm

| Waits until a handler has set d1. The NOPs let an interrupt in on every other colour clock.
        .macro  await_interrupt
        moveq   #0,d1
        move.w  #0x2000,sr
.Lwait\@:
        .rept   8
        nop
        .endr
        tst.b   d1
        beq.s   .Lwait\@
        move.w  #0x2700,sr
        .endm

| Starts a blit of WIDTH words by HEIGHT rows.
        .macro  blit width, height
        poke    BLTSIZE,(\height)*64+\width
        .endm

        .macro  wait_blitter
        tst.w   DMACONR(a6)             | early Agnus chips raise BBUSY late
.Lbusy\@:
        btst    #6,DMACONR(a6)
        bne.s   .Lbusy\@
        .endm
