| Waits in the ROM for one interrupt after another, in loops of which some do more than wait. Each
| interrupt notes the beam and where it came. The Copper raises some, takes some back, and once in
| a frame sets the beam. It has no recording from a peer.

        .include "registers.inc"
        .include "cpu.inc"
        .include "copper.inc"

VHPOSW  = 0x02c
COUNT   = 0x400                         | of interrupts
FLAG    = 0x402
NOTES   = 0x404                         | their sum
IMAGE   = 0x1000
STACK   = 0x10000
IN_ROM  = 0xfc0000-IMAGE

| Repeats the instructions until an interrupt has set d1.
        .macro  await first=nop, second=nop
        moveq   #0,d1
1:      \first
        \second
        cmp.l   d1,d7
        beq.s   1b
        .endm

        start_rom STACK

        on_interrupt interrupt
        move.b  #0x35,CIAA+TALO
        move.b  #0x0b,CIAA+TALO+0x100
        move.b  #0x81,CIAA+ICR
        move.b  #0x01,CIAA+CRA
        poke    COPCON,2, INTENA,SET+INTEN+VERTB+COPER+PORTS
        start_copper list
        moveq   #0,d7
        move.w  #0x2000,sr

again:  await
        await   "move.l (a0),d2"
        await   "mulu d7,d2", "lsl.l #7,d2"
        stop    #0x2000
        await   "addq.l #1,d3"
        await   "tst.w FLAG"
        await   "add.w d1,FLAG"
        await   "move.b VHPOSR(a6),d4"
        await   "not.w d5"
        bra     again

interrupt:
        move.w  VHPOSR(a6),d1
        add.l   2(sp),d1
        add.l   d1,NOTES
        addq.w  #1,COUNT
        tst.b   CIAA+ICR
        poke    INTREQ,0x7fff
        moveq   #1,d1
        rte

list:   .irp    line, 0x21,0x3c,0x55,0x82,0xa3
        cwait   \line, \line
        cmove   INTREQ,SET+COPER
        cwait   \line+13, 0x30
        cmove   INTREQ,SET+COPER, INTREQ,COPER
        .endr
        cwait   0xc0, 0x40
        cmove   VHPOSW,0xe080
        cend
