| The Amiga's worst case, as a ROM: six bitplanes, eight sprites, four voices at nearly the
| highest rate, a Copper that changes colours in every line, and a blitter that never rests.
| The processor runs in chip RAM, and fights them all for it.
| With AGA set it is the A1200's: see chipset_aga.s.

        .include "registers.inc"
        .include "cpu.inc"
        .include "copper.inc"

IMAGE   = 0x1000
SCREEN  = 0x20000
IN_ROM  = 0xfc0000-IMAGE
        .ifdef  AGA
DEPTH   = 8
WORDS   = 40                            | in a row
MODE    = HIRES+HOMOD+0x10
SPRITE_WORDS = 4
        .else
DEPTH   = 6
WORDS   = 20
MODE    = 6*PLANES
SPRITE_WORDS = 1
        .endif
PLANE   = 2*WORDS*256

        start_rom
        jmp     (start).l

start:  lea     SCREEN,a0               | noise, so that no two neighbouring pixels need be alike
        moveq   #1,d1
1:      mulu    #25173,d1
        add.w   #13849,d1
        move.w  d1,(a0)+
        cmp.l   #SCREEN+DEPTH*PLANE,a0
        blo.s   1b
        lea     COLOR00(a6),a0
        moveq   #31,d0
2:      add.w   #0x359,d1
        move.w  d1,(a0)+
        dbra    d0,2b
        .irp    n, 0,1,2,3
        move.l  #SCREEN+PLANE*\n,AUD0LC+16*\n(a6)
        poke    AUD0LEN+16*\n,1000, AUD0PER+16*\n,127+12*\n, AUD0VOL+16*\n,64
        .endr
        poke    DIWSTRT,0x2c81, DIWSTOP,0x2cc1, DDFSTRT,0x38, DDFSTOP,0xd0
        poke    BPLCON0,COLOR+MODE, BPLCON1,0, BPLCON2,0x24, BPL1MOD,0, BPL2MOD,0
        .ifdef  AGA
        moveq   #1,d0
        .long   0x4e7b0002              | movec d0,cacr
        poke    0x1fc,0xf, BPLCON1,0x3100, DDFSTOP,0xc8
        .endif
        move.l  #-1,BLTAFWM(a6)
        poke    BLTAMOD,0, BLTBMOD,0, BLTCMOD,0, BLTDMOD,0
        start_copper list, BPLEN+SPREN+BLTEN+15*AUD0EN

planes: move.l  #SCREEN,d2
plane:
        .ifdef  AGA
1:      moveq   #31,d0
2:      .rept   4
        add.l   d1,d3
        eor.w   d3,d1
        lea     1(a0),a0
        .endr
        dbra    d0,2b
        btst    #6,DMACONR(a6)
        bne.s   1b
        .endif
        wait_blitter                    | D = A xor B xor C, with both shifters
        move.l  #0x3f965000,BLTCON0(a6)
        move.l  #SCREEN+5*PLANE,BLTAPT(a6)
        move.l  #IMAGE,BLTBPT(a6)
        move.l  d2,BLTCPT(a6)
        move.l  d2,BLTDPT(a6)
        blit    WORDS, 256
        add.l   #PLANE,d2
        cmp.l   #SCREEN+5*PLANE,d2
        blo.s   plane
        bra.s   planes

list:   .irp    n, 0,1,2,3,4,5,6,7
        .if     \n < DEPTH
        cmove   BPL1PT+4*\n,(SCREEN+PLANE*\n)>>16, BPL1PT+4*\n+2,(PLANE*\n)&0xffff
        .endif
        .endr
        .irp    n, 0,1,2,3,4,5,6,7
        cpointer SPR0PT+4*\n, sprite\n
        .endr
line = 0x2c
        .rept   256
        cwait   line, 0x40
        .irp    n, 0,1,2,3,4,5,6,7
        cmove   COLOR00+2*\n,(line*7+\n*0x123)&0xfff
        .endr
        cwait   line, 0xde
line = line+1
        .endr
        cend

        .irp    n, 0,1,2,3,4,5,6,7
        .balign 8
sprite\n:
        .fill   SPRITE_WORDS, 2, 0x3048+18*\n
        .fill   SPRITE_WORDS, 2, 0xf800+(SPRITE_WORDS/4)*8*(\n%4)
        .rept   200
        .fill   SPRITE_WORDS, 2, 0x3ffc
        .fill   SPRITE_WORDS, 2, 0x0ff0
        .endr
        .fill   SPRITE_WORDS, 4, 0
        .endr
