1 REM Arithmetic, strings, arrays, text, lines and sound, for ever
10 DIM a(32): LET n=0
20 CLS: LET n=n+1: PRINT "Round ";n
30 FOR i=1 TO 32
40 LET a(i)=60*SIN (i/5+n)
50 PLOT 8*i-4,70: DRAW 0,a(i)
60 LET a$=STR$ INT a(i)+"    "
70 PRINT AT 2,0;a$( TO 4);AT 3,i-1; PAPER i-8*INT (i/8);" "
80 NEXT i
90 BEEP .05,12: GO TO 20
