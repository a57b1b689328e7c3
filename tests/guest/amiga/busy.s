| Keeps every chip at work, for ever: five planes, sprites, the Copper, the blitter in its three
| modes, four voices, both CIAs' interrupts, the keyboard, the mouse, and a disk that is read and
| written by turns. It has no recording from a peer.
|
| tests/formats/version-1-amiga.tristate names this ROM by its checksum, so it must not change.

        .include "registers.inc"
        .include "cpu.inc"
        .include "copper.inc"

FRAMES  = 0x400                         | words that count what has been done
BLITS   = 0x402
TRACKS  = 0x404
TICKS   = 0x406
KEY     = 0x408                         | the last byte from the keyboard
IMAGE   = 0x1000
TRACK   = 0x8000
STACK   = 0x10000
SCREEN  = 0x20000
PLANE   = 40*256
IN_ROM  = 0xfc0000-IMAGE

        start_rom STACK
        jmp     (start).l

start:  .irp    level, 1,2,3,4,5,6
        move.l  #interrupt,0x60+4*\level
        .endr
        lea     COLOR00(a6),a0
        moveq   #31,d0
1:      add.w   #0x359,d1
        move.w  d1,(a0)+
        dbra    d0,1b
        .irp    n, 0,1,2,3
        move.l  #IMAGE+64*\n,AUD0LC+16*\n(a6)
        poke    AUD0LEN+16*\n,40+\n, AUD0PER+16*\n,161+53*\n, AUD0VOL+16*\n,64
        .endr
        poke    DIWSTRT,0x2c81, DIWSTOP,0x2cc1, DDFSTRT,0x38, DDFSTOP,0xd0
        poke    BPLCON0,COLOR+5*PLANES, BPLCON2,0x24, CLXCON,0xf0c1
        poke    ADKCON,SET+MFMPREC+WORDSYNC+FAST, DSKSYNC,0x4489
        move.b  #0x0b,CIAB+TAHI
        move.b  #START,CIAB+CRA
        move.b  #0x81,CIAB+ICR          | timer A
        move.b  #0x88,CIAA+ICR          | the keyboard
        move.b  #0xff,CIAB+PRB
        move.b  #0xff,CIAB+DDRB
        move.b  #0x75,CIAB+PRB          | DF0 with its motor on, to step inwards
        start_copper list, BPLEN+SPREN+BLTEN+DSKEN+15*AUD0EN
        poke    INTREQ,SET+DSKBLK, INTENA,SET+INTEN+EXTER+AUD0+BLIT+VERTB+PORTS+DSKBLK
        move.w  #0x2000,sr

draw:   move.w  BLITS,d2
        mulu    #2090,d2
        divu    #5*PLANE-100*40,d2
        clr.w   d2
        swap    d2
        add.l   #SCREEN,d2
        bsr     next_blit               | through a mask from the disk, with every channel
        move.l  #0x3fca5000,BLTCON0(a6)
        move.l  #TRACK,BLTAPT(a6)
        move.l  #IMAGE,BLTBPT(a6)
        blit    6, 90
        stop    #0x2000
        bsr     next_blit               | a line
        move.l  #0x0b4a0011,BLTCON0(a6)
        poke    BLTADAT,0x8000, BLTBDAT,0xfff0, BLTAPT+2,40, BLTAMOD,-120, BLTBMOD,200, BLTCMOD,40
        blit    2, 80
        bsr     next_blit               | a fill, which holds the processor off
        move.l  #0x035a0000+EFE+DESC,BLTCON0(a6)
        poke    DMACON,SET+BLTPRI
        blit    6, 20
        poke    DMACON,BLTPRI
        bra     draw

| Waits for the blitter, and points C and D at d2.
next_blit:
        wait_blitter
        addq.w  #1,BLITS
        move.l  #-1,BLTAFWM(a6)
        move.l  d2,BLTCPT(a6)
        move.l  d2,BLTDPT(a6)
        poke    BLTAMOD,0, BLTBMOD,0, BLTCMOD,28, BLTDMOD,28
        rts

interrupt:
        movem.l d0-d1,-(sp)
        move.w  INTREQR(a6),d0
        btst    #0,CIAB+ICR
        beq.s   1f
        addq.w  #1,TICKS
1:      btst    #3,CIAA+ICR
        beq.s   2f
        move.b  #SPMODE,CIAA+CRA
        move.b  CIAA+SDR,d1
        not.b   d1
        ror.b   #1,d1
        move.b  d1,KEY
        clr.b   CIAA+CRA
2:      move.w  d0,INTREQ(a6)
        btst    #5,d0                   | VERTB
        beq.s   3f
        addq.w  #1,FRAMES
        move.w  JOY0DAT(a6),BPLCON1(a6)
        move.w  CLXDAT(a6),COLOR01(a6)
3:      btst    #1,d0                   | DSKBLK
        beq.s   5f
        move.w  #SET+2000,d1
        addq.w  #1,TRACKS
        btst    #0,TRACKS+1
        bne.s   4f
        bclr    #0,CIAB+PRB             | what was read goes onto the next cylinder
        bset    #0,CIAB+PRB
        or.w    #WRITE,d1
4:      move.l  #TRACK,DSKPT(a6)
        poke    DSKLEN,0
        move.w  d1,DSKLEN(a6)
        move.w  d1,DSKLEN(a6)
5:      movem.l (sp)+,d0-d1
        rte

list:   .irp    n, 0,1,2,3,4
        cmove   BPL1PT+4*\n,SCREEN>>16, BPL1PT+4*\n+2,PLANE*\n
        .endr
        .irp    n, 0,1,2,3,4,5,6,7
        cpointer SPR0PT+4*\n, sprite\n
        .endr
line = 0x2c
        .rept   200
        cwait   line, 0x40+(line&0x7f)
        cmove   COLOR00,line*7&0xfff
line = line+1
        .endr
        cend

        .irp    n, 0,1,2,3,4,5,6,7
sprite\n:
        .byte   0x40+8*\n, 0x50+6*\n, 0xa4+8*\n, 0
        .fill   100, 4, 0x3ffc0ff0
        .long   0
        .endr
