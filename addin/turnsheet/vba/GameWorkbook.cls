Option Explicit

Private Sub Workbook_Open()
    GameOpened
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    If InCalc() Then CalcEvent "closing"
End Sub

Private Sub Workbook_AfterSave(ByVal Success As Boolean)
    If Success And InCalc() Then CalcSaved
End Sub
