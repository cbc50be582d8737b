' The link to LibreOffice Calc. There is no Option Explicit here, because Excel does not know Calc's names.
Option Private Module

' Calc calls itself "Microsoft Excel" to macros, but only Calc has a ThisComponent.
Function InCalc() As Boolean
    InCalc = IsObject(ThisComponent)
End Function

Sub CalcClick(button As String)
    Dim script
    On Error GoTo missing
    Set script = ThisComponent.getScriptProvider().getScript( _
        "vnd.sun.star.script:turnsheet_bridge.py$click?language=Python&location=user")
    On Error GoTo 0
    script.invoke Array(ThisComponent, button), Array(), Array()
    Exit Sub
missing:
    MsgBox "The buttons need Turnsheet. Run 'turnsheet install --calc' in a terminal, " & _
        "and open this game again. The Help sheet has the steps.", vbInformation, "Turnsheet"
End Sub

' Calc shows the stored results of formulas, which a command may have outdated.
Sub CalcOpened()
    ThisComponent.calculateAll
    ThisComponent.setModified False
End Sub

Function CalcTable(tableName As String)
    Dim data, cellsOfRow, values(), r As Long, c As Long
    data = ThisComponent.DatabaseRanges.getByName(tableName).getReferredCells().getDataArray()
    ReDim values(1 To UBound(data) + 1, 1 To UBound(data(0)) + 1)
    For r = 0 To UBound(data)
        cellsOfRow = data(r)
        For c = 0 To UBound(cellsOfRow)
            values(r + 1, c + 1) = cellsOfRow(c)
        Next c
    Next r
    CalcTable = values
End Function

Function CalcCountsFrom1904() As Boolean
    CalcCountsFrom1904 = ThisComponent.NullDate.Year = 1904
End Function
